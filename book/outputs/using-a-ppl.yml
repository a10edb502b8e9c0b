# Written by `make references`: see book/reference/reproduction.md.
import warnings: []
rats = mb.datasets.rats(): []
'@partial(jax.jit, static_argnums=0)': []
tfd, experimental = tfp.distributions, tfp.experimental.distributions: []
'@jax.jit': []
'def log_wide_priors(a, b):':
- table:
  - ' | TFP | by hand | wide priors | sum'
  - start 0 | -1437.377 | -1426.177 | -11.201 | -1437.377
  - start 1 | -4012.385 | -3995.755 | -16.630 | -4012.385
  - start 2 | -488.678 | -474.525 | -14.153 | -488.678
  - start 3 | -2464.640 | -2448.234 | -16.406 | -2464.640
tfp_answer = mb.exact.binomial_groups(n, y, exponent=exponent, extra_log_prior=l:
- text: |-
    Exact mean of log(a+b), our prior:        2.7556
    Exact mean of log(a+b), with wide priors: 2.7496
'# Check that the two densities differ by the wide priors alone.': []
z, tfp_info = run_chains(log_by_tfp, starts, seed=2):
- table:
  - ' | mean | exact_mean | mcse_mean | sd | exact_sd | mcse_sd | ess_bulk | r_hat'
  - a/(a+b) | 0.1439 | 0.1443 | 0.0002 | 0.0135 | 0.0134 | 0.0002 | 7743 | 1.001
  - log(a+b) | 2.7543 | 2.7496 | 0.0091 | 0.3528 | 0.3410 | 0.0055 | 1520 | 1.002
  - theta[0] | 0.0633 | 0.0634 | 0.0005 | 0.0429 | 0.0416 | 0.0006 | 6161 | 1.001
  - theta[70] | 0.2099 | 0.2111 | 0.0007 | 0.0768 | 0.0754 | 0.0011 | 11201 | 1.001
'diverging = {"diverging": tfp_info.is_divergent}':
- chart:
    config: '#db418c4ec6'
    'concat[0].layer[0].data: chain': {n: 572, mean: 1.5, sd: 1.118, error: 0.11}
    'concat[0].layer[0].data: draw': {n: 572, mean: 994.0, sd: 576.5, error: 58.0}
    'concat[0].layer[0].data: value': {n: 572, mean: 2.42185, sd: 0.8578, error: 0.036}
    'concat[0].layer[0].data: low': {n: 572, mean: 1.43063, sd: 0.2957, error: 0.061}
    'concat[0].layer[0].data: high': {n: 572, mean: 3.83853, sd: 1.049, error: 0.061}
    concat[0].layer[0].mark: {color: '#0072b2', aria: false, type: area, interpolate: step-after, opacity: 0.16}
    concat[0].layer[0].encoding.color: {field: chain, legend: null, scale: {range: ['#0072b2', '#d55e00', '#009e73', '#cc79a7']}, type: nominal}
    concat[0].layer[0].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15, grid: false, tickCount: 5, tickMinStep: 1}, field: draw, scale: {domain: [0, 2000], nice: false}, title: draw, type: quantitative}
    concat[0].layer[0].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: low, title: a, type: quantitative}
    concat[0].layer[0].encoding.y2: {field: high}
    'concat[0].layer[1].data: chain': {n: 572, mean: 1.5, sd: 1.118, error: 0.11}
    'concat[0].layer[1].data: draw': {n: 572, mean: 994.0, sd: 576.5, error: 58.0}
    'concat[0].layer[1].data: value': {n: 572, mean: 2.42185, sd: 0.8578, error: 0.036}
    'concat[0].layer[1].data: low': {n: 572, mean: 1.43063, sd: 0.2957, error: 0.061}
    'concat[0].layer[1].data: high': {n: 572, mean: 3.83853, sd: 1.049, error: 0.061}
    concat[0].layer[1].mark: {color: '#0072b2', aria: false, type: line, opacity: 0.9, strokeJoin: round, strokeWidth: 1}
    concat[0].layer[1].encoding.color: {field: chain, legend: null, scale: {range: ['#0072b2', '#d55e00', '#009e73', '#cc79a7']}, type: nominal}
    concat[0].layer[1].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15, grid: false, tickCount: 5, tickMinStep: 1}, field: draw, scale: {domain: [0, 2000], nice: false}, title: draw, type: quantitative}
    concat[0].layer[1].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: value, scale: {zero: false}, title: a, type: quantitative}
    concat[0].layer[2].mark: {color: '#808080', aria: false, type: tick, opacity: 1, orient: vertical, size: 10, thickness: 1.5}
    concat[0].layer[2].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: divergence, title: draw, type: quantitative}
    concat[0].layer[2].encoding.y: {value: height}
    concat[0].height: 120
    concat[0].resolve: {scale: {color: independent, shape: independent}}
    concat[0].view: {stroke: null}
    concat[0].width: 500
    'concat[1].layer[0].data: chain': {n: 572, mean: 1.5, sd: 1.118, error: 0.11}
    'concat[1].layer[0].data: draw': {n: 572, mean: 994.0, sd: 576.5, error: 58.0}
    'concat[1].layer[0].data: value': {n: 572, mean: 14.3829, sd: 4.98, error: 0.21}
    'concat[1].layer[0].data: low': {n: 572, mean: 8.32389, sd: 1.728, error: 0.37}
    'concat[1].layer[0].data: high': {n: 572, mean: 23.1359, sd: 6.139, error: 0.37}
    concat[1].layer[0].mark: {color: '#0072b2', aria: false, type: area, interpolate: step-after, opacity: 0.16}
    concat[1].layer[0].encoding.color: {field: chain, legend: null, scale: {range: ['#0072b2', '#d55e00', '#009e73', '#cc79a7']}, type: nominal}
    concat[1].layer[0].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15, grid: false, tickCount: 5, tickMinStep: 1}, field: draw, scale: {domain: [0, 2000], nice: false}, title: draw, type: quantitative}
    concat[1].layer[0].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: low, title: b, type: quantitative}
    concat[1].layer[0].encoding.y2: {field: high}
    'concat[1].layer[1].data: chain': {n: 572, mean: 1.5, sd: 1.118, error: 0.11}
    'concat[1].layer[1].data: draw': {n: 572, mean: 994.0, sd: 576.5, error: 58.0}
    'concat[1].layer[1].data: value': {n: 572, mean: 14.3829, sd: 4.98, error: 0.21}
    'concat[1].layer[1].data: low': {n: 572, mean: 8.32389, sd: 1.728, error: 0.37}
    'concat[1].layer[1].data: high': {n: 572, mean: 23.1359, sd: 6.139, error: 0.37}
    concat[1].layer[1].mark: {color: '#0072b2', aria: false, type: line, opacity: 0.9, strokeJoin: round, strokeWidth: 1}
    concat[1].layer[1].encoding.color: {field: chain, legend: null, scale: {range: ['#0072b2', '#d55e00', '#009e73', '#cc79a7']}, type: nominal}
    concat[1].layer[1].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15, grid: false, tickCount: 5, tickMinStep: 1}, field: draw, scale: {domain: [0, 2000], nice: false}, title: draw, type: quantitative}
    concat[1].layer[1].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: value, scale: {zero: false}, title: b, type: quantitative}
    concat[1].layer[2].mark: {color: '#808080', aria: false, type: tick, opacity: 1, orient: vertical, size: 10, thickness: 1.5}
    concat[1].layer[2].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: divergence, title: draw, type: quantitative}
    concat[1].layer[2].encoding.y: {value: height}
    concat[1].height: 120
    concat[1].resolve: {scale: {color: independent, shape: independent}}
    concat[1].view: {stroke: null}
    concat[1].width: 500
    'concat[2].layer[0].data: chain': {n: 572, mean: 1.5, sd: 1.118, error: 0.11}
    'concat[2].layer[0].data: draw': {n: 572, mean: 994.0, sd: 576.5, error: 58.0}
    'concat[2].layer[0].data: value': {n: 572, mean: 0.0660917, sd: 0.04305, error: 0.0018}
    'concat[2].layer[0].data: low': {n: 572, mean: 0.0137219, sd: 0.00943, error: 0.0034}
    'concat[2].layer[0].data: high': {n: 572, mean: 0.148636, sd: 0.03739, error: 0.0034}
    concat[2].layer[0].mark: {color: '#0072b2', aria: false, type: area, interpolate: step-after, opacity: 0.16}
    concat[2].layer[0].encoding.color: {field: chain, legend: null, scale: {range: ['#0072b2', '#d55e00', '#009e73', '#cc79a7']}, type: nominal}
    concat[2].layer[0].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15, grid: false, tickCount: 5, tickMinStep: 1}, field: draw, scale: {domain: [0, 2000], nice: false}, title: draw, type: quantitative}
    concat[2].layer[0].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: low, title: 'theta[0]', type: quantitative}
    concat[2].layer[0].encoding.y2: {field: high}
    'concat[2].layer[1].data: chain': {n: 572, mean: 1.5, sd: 1.118, error: 0.11}
    'concat[2].layer[1].data: draw': {n: 572, mean: 994.0, sd: 576.5, error: 58.0}
    'concat[2].layer[1].data: value': {n: 572, mean: 0.0660917, sd: 0.04305, error: 0.0018}
    'concat[2].layer[1].data: low': {n: 572, mean: 0.0137219, sd: 0.00943, error: 0.0034}
    'concat[2].layer[1].data: high': {n: 572, mean: 0.148636, sd: 0.03739, error: 0.0034}
    concat[2].layer[1].mark: {color: '#0072b2', aria: false, type: line, opacity: 0.9, strokeJoin: round, strokeWidth: 1}
    concat[2].layer[1].encoding.color: {field: chain, legend: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, orient: bottom, titleOrient: left, offset: 10, labelLimit: 320, titleLimit: 320, symbolStrokeWidth: 3}, scale: {range: ['#0072b2', '#d55e00', '#009e73', '#cc79a7']}, type: nominal}
    concat[2].layer[1].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15, grid: false, tickCount: 5, tickMinStep: 1}, field: draw, scale: {domain: [0, 2000], nice: false}, title: draw, type: quantitative}
    concat[2].layer[1].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: value, scale: {zero: false}, title: 'theta[0]', type: quantitative}
    'concat[2].layer[2].data: value': {n: 1, mean: 0.0633754, sd: 0.0, error: 0.0}
    concat[2].layer[2].mark: {color: '#808080', aria: false, type: rule, strokeDash: [6, 3], strokeWidth: 2}
    concat[2].layer[2].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: value, scale: {zero: false}, title: 'theta[0]', type: quantitative}
    concat[2].layer[3].mark: {color: '#808080', aria: false, type: tick, opacity: 1, orient: vertical, size: 10, thickness: 1.5}
    concat[2].layer[3].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: divergence, title: draw, type: quantitative}
    concat[2].layer[3].encoding.y: {value: height}
    concat[2].height: 120
    concat[2].resolve: {scale: {color: independent, shape: independent}}
    concat[2].view: {stroke: null}
    concat[2].width: 500
    columns: 1
    description: 'Trace of a, b, theta[0] against draw, a line per chain. Lines: one draw in 14. Shading: the range of all draws. Any ticks on the axis: divergences. Dashed: the exact mean.'
    title: {text: [BlackJAX on TFP's density], anchor: start, fontSize: 15, offset: 10, subtitle: ['Lines: one draw in 14. Shading: the range of all draws. Any ticks on the axis:', 'divergences. Dashed: the exact mean.'], subtitleFontSize: 12}
- prose:
    f"{tfp_info.is_divergent.mean():.2%}": 0.00%
'def binomial_groups(trials):': []
'posterior = mb.condition(binomial_groups, n, observed={"y": y})':
- table:
  - ' | mean | exact_mean | mcse_mean | sd | exact_sd | mcse_sd | ess_bulk | r_hat'
  - a/(a+b) | 0.1445 | 0.1443 | 0.0001 | 0.0136 | 0.0134 | 0.0002 | 11778 | 1.000
  - log(a+b) | 2.7528 | 2.7556 | 0.0072 | 0.3385 | 0.3442 | 0.0049 | 2260 | 1.001
  - theta[0] | 0.0629 | 0.0636 | 0.0004 | 0.0405 | 0.0416 | 0.0005 | 9357 | 1.001
  - theta[70] | 0.2093 | 0.2109 | 0.0007 | 0.0751 | 0.0753 | 0.0010 | 13571 | 1.001
rng = np.random.default_rng(4): []
'def score(x, exact, evaluations):':
- table:
  - ' | mean | exact_mean | mcse_mean | ESS | evaluations per ESS'
  - by hand | 2.7619 | 2.7556 | 0.0099 | 1360 | 181.8
  - TFP | 2.7543 | 2.7496 | 0.0091 | 1520 | 162.7
  - mb.nuts | 2.7528 | 2.7556 | 0.0072 | 2260 | 48.9
edges = np.linspace(1.6, 4.2, 27):
- chart:
    config: '#db418c4ec6'
    'layer[0].data: x': {n: 105, mean: 2.9, sd: 0.7551, error: 0.076}
    'layer[0].data: exact': {n: 105, mean: 0.380721, sd: 0.4147, error: 0.041}
    layer[0].mark: {color: '#808080', aria: false, type: area, opacity: 0.25}
    layer[0].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: x, scale: {domain: [1.6, 4.2], nice: false}, title: log(a+b), type: quantitative}
    layer[0].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: exact, title: density, type: quantitative}
    'layer[1].data[by hand]: x': {n: 26, mean: 2.75783, sd: 0.32, error: 0.026}
    'layer[1].data[by hand]: density': {n: 26, mean: 0.384296, sd: 0.3972, error: 0.078}
    'layer[1].data[TFP]: x': {n: 26, mean: 2.75019, sd: 0.3124, error: 0.026}
    'layer[1].data[TFP]: density': {n: 26, mean: 0.383854, sd: 0.4023, error: 0.079}
    'layer[1].data[mb.nuts]: x': {n: 26, mean: 2.74992, sd: 0.3005, error: 0.025}
    'layer[1].data[mb.nuts]: density': {n: 26, mean: 0.383596, sd: 0.416, error: 0.082}
    layer[1].mark: {color: '#0072b2', aria: false, type: line, interpolate: step-after, strokeWidth: 1.5}
    layer[1].encoding.color: {field: route, legend: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, orient: bottom, titleOrient: left, offset: 10, labelLimit: 320, titleLimit: 320}, scale: {range: ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#808080'], domain: [by hand, TFP, mb.nuts]}, type: nominal}
    layer[1].encoding.strokeDash: {field: route, legend: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, orient: bottom, titleOrient: left, offset: 10, labelLimit: 320, titleLimit: 320}, scale: {domain: [by hand, TFP, mb.nuts]}, type: nominal}
    layer[1].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: x, scale: {domain: [1.6, 4.2], nice: false}, title: log(a+b), type: quantitative}
    layer[1].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: density, title: density, type: quantitative}
    description: Three histograms of log(a+b), from the density by hand, from TFP and from mb.nuts. All follow the exact density, which peaks near 2.7.
    height: 250
    title: {text: [Three routes to one posterior], anchor: start, fontSize: 15, offset: 10, subtitle: ['Lines: histograms of the draws. Shaded: the exact density under our prior.'], subtitleFontSize: 12}
    view: {stroke: null}
    width: 500
'def collapsed(trials):':
- chart:
    config: '#db418c4ec6'
    'concat[0].layer[0].data: x': {n: 40, mean: 2.35638, sd: 0.7512, error: 0.059}
    'concat[0].layer[0].data: density': {n: 40, mean: 0.135237, sd: 0.1847, error: 0.029}
    'concat[0].layer[0].data: series': {n: 40, labels: {draws: 40}}
    concat[0].layer[0].mark: {color: '#0072b2', aria: false, type: rect, opacity: 0.7}
    concat[0].layer[0].encoding.color: {field: series, legend: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, orient: bottom, titleOrient: left, offset: 10, labelLimit: 320, titleLimit: 320}, scale: {range: ['#0072b2', '#d55e00'], domain: [draws, exact]}, title: null, type: nominal}
    concat[0].layer[0].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15, grid: false, tickCount: 5}, field: x, scale: {nice: false, zero: false}, title: a, type: quantitative}
    concat[0].layer[0].encoding.x2: {field: end}
    concat[0].layer[0].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: density, title: density, type: quantitative}
    concat[0].layer[0].encoding.y2: {datum: 0}
    'concat[0].layer[1].data: x': {n: 120, mean: 3.25722, sd: 2.054, error: 0.21}
    'concat[0].layer[1].data: density': {n: 120, mean: 0.204727, sd: 0.2047, error: 0.02}
    'concat[0].layer[1].data: series': {n: 120, labels: {exact: 120}}
    concat[0].layer[1].mark: {color: '#0072b2', aria: false, type: line, strokeWidth: 2}
    concat[0].layer[1].encoding.color: {field: series, legend: null, scale: {range: ['#0072b2', '#d55e00'], domain: [draws, exact]}, title: null, type: nominal}
    concat[0].layer[1].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15, grid: false, tickCount: 5}, field: x, scale: {nice: false, zero: false}, title: a, type: quantitative}
    concat[0].layer[1].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: density, title: density, type: quantitative}
    concat[0].height: 150
    concat[0].resolve: {scale: {color: independent, shape: independent}}
    concat[0].view: {stroke: null}
    concat[0].width: 220
    'concat[1].layer[0].data: x': {n: 40, mean: 14.0396, sd: 4.474, error: 0.35}
    'concat[1].layer[0].data: density': {n: 40, mean: 0.0231965, sd: 0.03083, error: 0.0049}
    'concat[1].layer[0].data: series': {n: 40, labels: {draws: 40}}
    concat[1].layer[0].mark: {color: '#0072b2', aria: false, type: rect, opacity: 0.7}
    concat[1].layer[0].encoding.color: {field: series, legend: null, scale: {range: ['#0072b2', '#d55e00'], domain: [draws, exact]}, title: null, type: nominal}
    concat[1].layer[0].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15, grid: false, tickCount: 5}, field: x, scale: {nice: false, zero: false}, title: b, type: quantitative}
    concat[1].layer[0].encoding.x2: {field: end}
    concat[1].layer[0].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: density, title: density, type: quantitative}
    concat[1].layer[0].encoding.y2: {datum: 0}
    'concat[1].layer[1].data: x': {n: 120, mean: 18.7918, sd: 11.98, error: 1.2}
    'concat[1].layer[1].data: density': {n: 120, mean: 0.0340278, sd: 0.03356, error: 0.0034}
    'concat[1].layer[1].data: series': {n: 120, labels: {exact: 120}}
    concat[1].layer[1].mark: {color: '#0072b2', aria: false, type: line, strokeWidth: 2}
    concat[1].layer[1].encoding.color: {field: series, legend: null, scale: {range: ['#0072b2', '#d55e00'], domain: [draws, exact]}, title: null, type: nominal}
    concat[1].layer[1].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15, grid: false, tickCount: 5}, field: x, scale: {nice: false, zero: false}, title: b, type: quantitative}
    concat[1].layer[1].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: density, title: density, type: quantitative}
    concat[1].height: 150
    concat[1].resolve: {scale: {color: independent, shape: independent}}
    concat[1].view: {stroke: null}
    concat[1].width: 220
    columns: 2
    description: Histogram of the draws of a, b. The exact density is drawn over it.
    title: {text: [The collapsed model], anchor: start, fontSize: 15, offset: 10}
'def rates_given_counts(trials, counts):':
- table:
  - ' | mean | exact_mean | mcse_mean | sd | exact_sd | mcse_sd | ess_bulk | r_hat'
  - a/(a+b) | 0.1444 | 0.1443 | 0.0001 | 0.0134 | 0.0134 | 0.0001 | 8270 | 1.0
  - log(a+b) | 2.7528 | 2.7556 | 0.0039 | 0.3446 | 0.3442 | 0.0029 | 7600 | 1.0
  - theta[0] | 0.0638 | 0.0636 | 0.0005 | 0.0417 | 0.0416 | 0.0004 | 7862 | 1.0
  - theta[70] | 0.2111 | 0.2109 | 0.0008 | 0.0759 | 0.0753 | 0.0007 | 7959 | 1.0
rewritten = mb.nuts(posterior, seed=7):
- text: integrated out theta
- table:
  - ' | mean | exact_mean | mcse_mean | sd | exact_sd | mcse_sd | ess_bulk | r_hat'
  - a/(a+b) | 0.1443 | 0.1443 | 0.0002 | 0.0132 | 0.0134 | 0.0002 | 3212 | 1.001
  - log(a+b) | 2.7556 | 2.7556 | 0.0060 | 0.3506 | 0.3442 | 0.0075 | 3564 | 1.000
  - theta[0] | 0.0630 | 0.0636 | 0.0007 | 0.0413 | 0.0416 | 0.0006 | 3431 | 1.001
  - theta[70] | 0.2104 | 0.2109 | 0.0013 | 0.0759 | 0.0753 | 0.0010 | 3668 | 1.000
evaluations = small_fit.attrs["evaluations_per_draw"] * small_fit.posterior["a"]:
- table:
  - ' | mean | exact_mean | mcse_mean | ESS | evaluations per ESS'
  - by hand | 2.7619 | 2.7556 | 0.0099 | 1360 | 181.8
  - TFP | 2.7543 | 2.7496 | 0.0091 | 1520 | 162.7
  - mb.nuts | 2.7528 | 2.7556 | 0.0072 | 2260 | 48.9
  - collapsed by hand, metropolis | 2.7528 | 2.7556 | 0.0039 | 7600 | 4.2
  - mb.nuts, rewritten | 2.7556 | 2.7556 | 0.0060 | 3564 | 3.0
- prose:
    f"{all_routes['mb.nuts, rewritten']['evaluations per ESS']:.0f}": '3'
    f"{all_routes['mb.nuts']['evaluations per ESS']:.0f}": '49'
shift = answer.mean["log(a+b)"] - tfp_answer.mean["log(a+b)"]:
- text: A shift of 0.0060 needs an ESS of about 83,000
from scipy.stats import betabinom, binom:
- text: |-
    Hierarchical model: 0.0464 ± 0.0023
    Pooled rate, exact: 0.0068
'def nested():':
- table:
  - ' | mean | exact_mean | mcse_mean'
  - x | 5.452 | 5.50 | 0.042
  - w | 2.731 | 2.75 | 0.035
