# Written by `make references`: see book/reference/reproduction.md.
import altair as alt: []
y = np.array([28.0, 8, -3, 7, -1, 1, 18, 12]): []
log_taus = np.linspace(-14, 8, 2201):
- text: E log tau = 0.802, P(tau < 1) = 0.200
'posterior = mb.condition(schools, sigma, observed={"y": y})':
- warnings:
  - ConvergenceWarning
- table:
  - ' | mean | exact_mean | mcse_mean | sd | exact_sd | mcse_sd | ess_bulk | r_hat'
  - mu | 4.406 | 4.397 | 0.063 | 3.299 | 3.318 | 0.071 | 2684.644 | 1.007
  - log_tau | 0.953 | 0.802 | 0.106 | 0.974 | 1.171 | 0.120 | 113.569 | 1.026
'# Check that the centred run fails.': []
'def log_density(x):': []
'def cloud(x, log_tau, diverged=False):':
- chart:
    config: '#db418c4ec6'
    'hconcat[0].data: x': {n: 1000, mean: 1.74845, sd: 4.321, error: 0.14}
    'hconcat[0].data: log_tau': {n: 1000, mean: 0.84808, sd: 1.035, error: 0.1}
    'hconcat[0].data: series': {n: 1000, labels: {did not: 951, diverged: 49}}
    hconcat[0].mark: {color: '#0072b2', aria: false, type: circle, clip: true, opacity: 0.6, size: 14}
    hconcat[0].encoding.color: {field: series, legend: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, orient: bottom, titleOrient: left, offset: 10, labelLimit: 320, titleLimit: 320}, scale: {range: ['#0072b2', '#d55e00'], domain: [did not, diverged]}, title: trajectory, type: nominal}
    hconcat[0].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: x, scale: {domain: [-20, 30]}, title: 'theta[0] − mu', type: quantitative}
    hconcat[0].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: log_tau, scale: {domain: [-5, 4]}, title: log tau, type: quantitative}
    hconcat[0].height: 250
    hconcat[0].title: {text: exact draws, fontSize: 13, fontWeight: normal}
    hconcat[0].view: {stroke: null}
    hconcat[0].width: 220
    'hconcat[1].data: x': {n: 1000, mean: 1.86139, sd: 4.545, error: 0.15}
    'hconcat[1].data: log_tau': {n: 1000, mean: 0.947104, sd: 0.9689, error: 0.094}
    'hconcat[1].data: series': {n: 1000, labels: {did not: 997, diverged: 3}}
    hconcat[1].mark: {color: '#0072b2', aria: false, type: circle, clip: true, opacity: 0.6, size: 14}
    hconcat[1].encoding.color: {field: series, legend: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, orient: bottom, titleOrient: left, offset: 10, labelLimit: 320, titleLimit: 320}, scale: {range: ['#0072b2', '#d55e00'], domain: [did not, diverged]}, title: trajectory, type: nominal}
    hconcat[1].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: x, scale: {domain: [-20, 30]}, title: 'theta[0] − mu', type: quantitative}
    hconcat[1].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: log_tau, scale: {domain: [-5, 4]}, title: log tau, type: quantitative}
    hconcat[1].height: 250
    hconcat[1].title: {text: draws of NUTS, fontSize: 13, fontWeight: normal}
    hconcat[1].view: {stroke: null}
    hconcat[1].width: 220
    description: The exact draws form a funnel that narrows as log tau falls to -5, and trajectories from its neck diverge. The draws of NUTS stop part of the way down.
    title: {text: [NUTS does not get down the neck of the funnel], anchor: start, fontSize: 15, offset: 10, subtitle: ['1,000 draws in each panel.'], subtitleFontSize: 12}
'# Check that trajectories diverge in the neck, and that NUTS misses the bottom o': []
'def non_centred_schools(sigma):':
- table:
  - ' | mean | exact_mean | mcse_mean | sd | exact_sd | mcse_sd | ess_bulk | r_hat'
  - mu | 4.401 | 4.397 | 0.033 | 3.347 | 3.318 | 0.045 | 10176.817 | 1.002
  - log_tau | 0.818 | 0.802 | 0.015 | 1.157 | 1.171 | 0.022 | 6357.934 | 1.001
precise, options = sigma / 30, dict(rewrite=False, diagnose=False, seed=4):
- table:
  - ESS for 1,000 steps | centred | non-centred
  - real errors | 0.9 | 58.4
  - small errors | 145.6 | 2.1
'# Check that each form wins on one data set.': []
'def panel(name, errors, form):':
- chart:
    config: '#db418c4ec6'
    'concat[0].data: x': {n: 500, min: -13.15, max: 34.75, mean: 6.08844, checksum: -4.4464122894}
    'concat[0].data: log_tau': {n: 500, min: -11.8, max: 3.18, mean: 0.71914, checksum: 1.8194747275}
    'concat[0].data: series': {n: 500, words: '#19e1119790'}
    concat[0].mark: {color: '#0072b2', aria: false, type: circle, clip: true, opacity: 0.6, size: 12}
    concat[0].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15, tickCount: 5}, field: x, scale: {zero: false}, title: 'theta[0]', type: quantitative}
    concat[0].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: log_tau, scale: {domain: [-4, 4]}, title: log tau, type: quantitative}
    concat[0].height: 140
    concat[0].title: {text: 'Real errors, centred', fontSize: 13, fontWeight: normal}
    concat[0].view: {stroke: null}
    concat[0].width: 220
    'concat[1].data: x': {n: 500, min: -2.42, max: 2.68, mean: 0.30966, checksum: -20.876987116}
    'concat[1].data: log_tau': {n: 500, min: -11.8, max: 3.18, mean: 0.71914, checksum: 1.8194747275}
    'concat[1].data: series': {n: 500, words: '#19e1119790'}
    concat[1].mark: {color: '#0072b2', aria: false, type: circle, clip: true, opacity: 0.6, size: 12}
    concat[1].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15, tickCount: 5}, field: x, scale: {zero: false}, title: 'z[0]', type: quantitative}
    concat[1].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: log_tau, scale: {domain: [-4, 4]}, title: log tau, type: quantitative}
    concat[1].height: 140
    concat[1].title: {text: 'Real errors, non-centred', fontSize: 13, fontWeight: normal}
    concat[1].view: {stroke: null}
    concat[1].width: 220
    'concat[2].data: x': {n: 500, min: 26.6, max: 29.13, mean: 27.94592, checksum: 85.299078295}
    'concat[2].data: log_tau': {n: 500, min: 1.47, max: 3.48, mean: 2.3765, checksum: 11.027066402}
    'concat[2].data: series': {n: 500, words: '#19e1119790'}
    concat[2].mark: {color: '#0072b2', aria: false, type: circle, clip: true, opacity: 0.6, size: 12}
    concat[2].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15, tickCount: 5}, field: x, scale: {zero: false}, title: 'theta[0]', type: quantitative}
    concat[2].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: log_tau, scale: {domain: [1, 4]}, title: log tau, type: quantitative}
    concat[2].height: 140
    concat[2].title: {text: 'Small errors, centred', fontSize: 13, fontWeight: normal}
    concat[2].view: {stroke: null}
    concat[2].width: 220
    'concat[3].data: x': {n: 500, min: 0.57, max: 4.34, mean: 2.13892, checksum: 1.2880673935}
    'concat[3].data: log_tau': {n: 500, min: 1.47, max: 3.48, mean: 2.3765, checksum: 11.027066402}
    'concat[3].data: series': {n: 500, words: '#19e1119790'}
    concat[3].mark: {color: '#0072b2', aria: false, type: circle, clip: true, opacity: 0.6, size: 12}
    concat[3].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15, tickCount: 5}, field: x, scale: {zero: false}, title: 'z[0]', type: quantitative}
    concat[3].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: log_tau, scale: {domain: [1, 4]}, title: log tau, type: quantitative}
    concat[3].height: 140
    concat[3].title: {text: 'Small errors, non-centred', fontSize: 13, fontWeight: normal}
    concat[3].view: {stroke: null}
    concat[3].width: 220
    columns: 2
    description: With the real errors, the spread of theta changes with tau, and that of z hardly does. With small errors, theta is independent of tau, and z lies along a ridge.
    title: {text: [Each form suits one set of data], anchor: start, fontSize: 15, offset: 10, subtitle: ['Exact draws for the first school. At top left, the spread of mu blurs the neck.'], subtitleFontSize: 12}
mixed = np.r_[precise[:1], sigma[1:]]:
- table:
  - school | 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7
  - sigma | 0.5 | 10.0 | 16.0 | 11.0 | 9.0 | 11.0 | 10.0 | 18.0
  - best c | 1.0 | 0.6 | 0.3 | 0.5 | 0.6 | 0.5 | 0.6 | 0.3
'# Check the bound, and that only the precise school is fully centred.': []
'def with_baseline(sigma, baseline):':
- text: non-centred theta (98% of the way)
fit = mb.nuts(posterior, draws=2000, seed=8):
- text: integrated out theta
- table:
  - ' | mean | exact_mean | mcse_mean | sd | exact_sd | mcse_sd | ess_bulk | r_hat'
  - mu | 4.333 | 4.397 | 0.038 | 3.352 | 3.318 | 0.043 | 7725.857 | 1.000
  - log_tau | 0.835 | 0.802 | 0.016 | 1.133 | 1.171 | 0.022 | 5949.294 | 1.001
'# Check which rewrite each model got, and the depth of the neck.': []
lost = [np.interp(np.log(step / 2), log_taus, on_grid(sigma)[0].cumsum()) for st:
- text: 5.1% and 0.51%
typical = np.exp(np.log(tau).mean()):
- table:
  - school | 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7
  - formula | 1.0 | 0.58 | 0.35 | 0.53 | 0.63 | 0.53 | 0.58 | 0.3
  - best c | 1.0 | 0.60 | 0.30 | 0.50 | 0.60 | 0.50 | 0.60 | 0.3
weight, mean, variance = on_grid(sigma):
- table:
  - ' | mean | exact_mean | mcse_mean | sd | exact_sd | mcse_sd | ess_bulk | r_hat'
  - first | 6.22 | 6.21 | 0.07 | 5.72 | 5.59 | 0.08 | 7383.44 | 1.0
