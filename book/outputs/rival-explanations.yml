# Written by `make references`: see book/reference/reproduction.md.
import altair as alt: []
prior_sd, noise_sd, outlier_sd, prob_outlier = 2.0, 1.0, 10.0, 0.5: []
plots.scatter(:
- chart:
    config: '#db418c4ec6'
    layer[0].mark: {color: '#0072b2', aria: false, type: point, filled: true, opacity: 0.9, size: 44}
    layer[0].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: x, scale: {zero: false}, title: x, type: quantitative}
    layer[0].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: y, scale: {zero: false}, title: y, type: quantitative}
    'data: x': {n: 24, min: -6.0, max: 6.0, mean: 0.0, checksum: 2.5193260654}
    'data: y': {n: 24, min: 2.9002, max: 16.454, mean: 8.87324167, checksum: -19.624096531}
    description: Twenty-four points in the shape of a V, whose arms have slopes of -2.5 and 2.5.
    height: 300
    resolve: {scale: {color: independent, shape: independent}}
    title: {text: [Points that fit two lines equally well], anchor: start, fontSize: 15, offset: 10}
    view: {stroke: null}
    width: 500
'def log_normal(residual, sd):': []
local = mb.metropolis(:
- table:
  - ' | mean | exact_mean | mcse_mean | sd | exact_sd | mcse_sd | ess_bulk | r_hat'
  - slope | 2.195 | 0.0 | 0.005 | 0.228 | 2.201 | 0.003 | 1774.277 | 1.002
'# Check that the chains look converged, and are wrong.': []
shares, centres, widths = np.array([0.8, 0.2]), np.array([[2.2, 2], [-2.2, 2]]),:
- table:
  - ' | mean | exact_mean | mcse_mean | sd | exact_sd | mcse_sd | ess_bulk | r_hat'
  - slope | 0.016 | 0.0 | 0.049 | 2.217 | 2.201 | 0.005 | 1687.181 | 1.004
  - rising | 0.508 | 0.5 | 0.011 | 0.500 | 0.500 | 0.000 | 2164.521 | 1.002
scouted = mb.metropolis(posterior, seed=3):
- table:
  - ' | mean | exact_mean | mcse_mean | sd | exact_sd | mcse_sd | ess_bulk | r_hat'
  - slope | 0.015 | 0.0 | 0.038 | 2.202 | 2.201 | 0.004 | 3462.714 | 1.001
  - rising | 0.502 | 0.5 | 0.009 | 0.500 | 0.500 | 0.000 | 3314.501 | 1.000
'# Check that the scouts reported both lines.': []
curves = pd.concat(:
- chart:
    config: '#db418c4ec6'
    'data: slope': {n: 804, min: -5.0, max: 5.0, mean: -3.53503849e-17, checksum: -16.542616452}
    'data: power': {n: 804, min: 0.0, max: 1.0, mean: 0.35, checksum: -0.64410307235}
    'data: density': {n: 804, min: 0.0, max: 0.7943, mean: 0.0990800995, checksum: -0.51406015857}
    mark: {color: '#0072b2', aria: false, type: line}
    description: The density of the slope at four powers. At 0 it is the prior, with one broad peak. As the power rises to 1, it gathers into two narrow peaks near -2.5 and 2.5.
    encoding.color: {field: power, legend: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, orient: bottom, titleOrient: left, offset: 10, labelLimit: 320, titleLimit: 320}, scale: {range: ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#808080']}, title: power, type: nominal}
    encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: slope, title: slope, type: quantitative}
    encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: density, title: density, type: quantitative}
    height: 250
    title: {text: [A lower power fills in the valley], anchor: start, fontSize: 15, offset: 10}
    view: {stroke: null}
    width: 500
'def temper(powers, rounds, rng):':
- table:
  - ' | mean | exact_mean | mcse_mean | sd | exact_sd | mcse_sd | ess_bulk | r_hat'
  - slope | -0.048 | 0.0 | 0.059 | 2.198 | 2.201 | 0.004 | 2055.250 | 1.001
  - rising | 0.491 | 0.5 | 0.014 | 0.500 | 0.500 | 0.000 | 1347.006 | 1.001
shown = np.s_[0, :100]:
- chart:
    config: '#db418c4ec6'
    'layer[0].data: round': {n: 1000, min: 0.0, max: 99.0, mean: 49.5, checksum: -340.74132805}
    'layer[0].data: rung': {n: 1000, min: 0.0, max: 9.0, mean: 4.5, checksum: -759.81962339}
    'layer[0].data: state': {n: 1000, min: 0.0, max: 9.0, mean: 4.5, checksum: 17.197224975}
    'layer[0].data: slope': {n: 1000, words: '#a4f1acfb38'}
    layer[0].mark: {color: '#808080', aria: false, type: line, opacity: 0.5, strokeWidth: 0.5}
    layer[0].encoding.detail: {field: state, type: nominal}
    layer[0].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15, grid: false}, field: round, title: round, type: quantitative}
    layer[0].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15, grid: false}, field: rung, scale: {domain: [0, 9], nice: false}, title: 'rung, from prior to posterior', type: quantitative}
    'layer[1].data: round': {n: 100, min: 0.0, max: 99.0, mean: 49.5, checksum: 141.37661051}
    'layer[1].data: rung': {n: 100, min: 0.0, max: 9.0, mean: 4.7, checksum: 15.563924678}
    'layer[1].data: state': {n: 100, min: 8.0, max: 8.0, mean: 8.0, checksum: 20.757185332}
    'layer[1].data: slope': {n: 100, words: '#12990f88c7'}
    layer[1].mark: {color: '#808080', aria: false, type: line, strokeWidth: 2}
    layer[1].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: round, type: quantitative}
    layer[1].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: rung, type: quantitative}
    layer[2].data: as layer[1].data
    layer[2].mark: {color: '#0072b2', aria: false, type: circle, opacity: 1, size: 40}
    layer[2].encoding.color: {field: slope, legend: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, orient: bottom, titleOrient: left, offset: 10, labelLimit: 320, titleLimit: 320}, scale: {range: ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#808080']}, title: slope, type: nominal}
    layer[2].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: round, type: quantitative}
    layer[2].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: rung, type: quantitative}
    description: The rung of each of ten states over 100 rounds. One is followed as it travels between the prior and the posterior. Its slope changes sign on the low rungs.
    height: 250
    title: {text: [States travel up and down the ladder], anchor: start, fontSize: 15, offset: 10, subtitle: [Each crossing is a swap. One state is coloured by the sign of its slope.], subtitleFontSize: 12}
    view: {stroke: null}
    width: 500
'def log_evidence(powers, lines):':
- text: 'log evidence: [-79.18 -79.12 -79.24 -79.15] from our four ladders, and -79.14 on the grid'
fit = mb.tempered(posterior, seed=5):
- text: |-
    log evidence -79.122 ± 0.013
    3674 round trips
'# Check both estimates of the evidence against the grid.': []
_, two = temper(np.array([0.0, 1.0]), 2000, np.random.default_rng(6)):
- text: The top rung accepts 2.2% of its swaps, against 89% on the full ladder.
wide, wider = (log_normal(grid, k * prior_sd).sum(-1) + grid_likelihood for k in:
- text: The evidence falls by a factor of 99, and 0.17% of the probability moves.
careless, held, rising = merit + log_q, np.zeros(4, int), []:
- text: '0.80'
