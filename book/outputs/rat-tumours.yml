# Written by `make references`: see book/reference/reproduction.md.
import altair as alt: []
'jax.config.update("jax_enable_x64", True)  # JAX''s default, float32, keeps only ': []
bars = alt.Chart(rats.reset_index(names="group"), width=500, height=110).encode(:
- chart:
    config: '#db418c4ec6'
    vconcat[0].mark: {color: '#d55e00', aria: false, type: bar}
    vconcat[0].encoding.tooltip: [{field: group, type: ordinal}, {field: tumours, type: quantitative}, {field: rats, type: quantitative}]
    vconcat[0].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15, values: [0, 10, 20, 30, 40, 50, 60, 70], labelAngle: 0}, field: group, title: group, type: ordinal}
    vconcat[0].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: tumours, title: rats with a tumour, type: quantitative}
    vconcat[0].height: 110
    vconcat[0].view: {stroke: null}
    vconcat[0].width: 500
    vconcat[1].mark: {color: '#0072b2', aria: false, type: bar}
    vconcat[1].encoding.tooltip: [{field: group, type: ordinal}, {field: tumours, type: quantitative}, {field: rats, type: quantitative}]
    vconcat[1].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15, values: [0, 10, 20, 30, 40, 50, 60, 70], labelAngle: 0}, field: group, title: group, type: ordinal}
    vconcat[1].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: rats, title: rats in the group, type: quantitative}
    vconcat[1].height: 110
    vconcat[1].view: {stroke: null}
    vconcat[1].width: 500
    'data: group': {n: 71, min: 0.0, max: 70.0, mean: 35.0, checksum: 274.28939544}
    'data: rats': {n: 71, min: 10.0, max: 52.0, mean: 24.4929577, checksum: 181.67988107}
    'data: tumours': {n: 71, min: 0.0, max: 16.0, mean: 3.76056338, checksum: 35.292368682}
    description: Two bar charts by group. The number of tumours rises from 0 to 16, and the size of a group is usually about 20 and sometimes about 50.
    title: {text: [Seventy-one groups of rats], anchor: start, fontSize: 15, offset: 10}
- prose:
    f"{y.sum():.0f}": '267'
    f"{n.sum():,.0f}": 1,739
    f"{y.sum() / n.sum():.1%}": 15.4%
    f"{(y == 0).sum()}": '14'
'exponent = -2.5  # of a + b in the prior': []
answer = exact.binomial_groups(n, y, exponent=exponent):
- table:
  - ' | 5% | median | 95%'
  - a/(a+b) | 0.123 | 0.144 | 0.167
  - log(a+b) | 2.214 | 2.743 | 3.340
  - a | 1.324 | 2.225 | 4.069
  - b | 7.776 | 13.303 | 24.222
'def run_chain(key, start):': []
rng = np.random.default_rng(2):
- text: 'log f at the starts: [-1203.7 -1183.5 -1284.6  -937.4]'
keys = jax.random.split(jax.random.key(3), 4):
- table:
  - ' | mean | sd | ess_bulk | r_hat'
  - a | 0.695 | 0.123 | 4.594 | 2.923
  - b | 1.993 | 0.801 | 4.463 | 3.312
  - theta[0] | 0.025 | 0.029 | 21.197 | 1.196
  - theta[35] | 0.178 | 0.077 | 5.025 | 2.284
  - theta[70] | 0.327 | 0.129 | 4.819 | 2.499
- prose:
    f"{summary.r_hat.min():.2f}": '1.20'
    f"{summary.r_hat.max():.2f}": '3.60'
    f"{summary.ess_bulk.min():.0f}": '4'
    f"{info.is_divergent.mean():.0%}": 100%
'# Check that the run fails.': []
plots.trace(fit, ["a", "b", "theta[0]", "theta[70]"], exact=answer, title="The c:
- chart:
    config: '#db418c4ec6'
    'concat[0].layer[0].data: chain': {n: 572, mean: 1.5, sd: 1.118, error: 0.11}
    'concat[0].layer[0].data: draw': {n: 572, mean: 497.0, sd: 288.3, error: 29.0}
    'concat[0].layer[0].data: value': {n: 572, mean: 0.69505, sd: 0.1217, error: 0.012}
    'concat[0].layer[0].data: low': {n: 572, mean: 0.691374, sd: 0.1201, error: 0.012}
    'concat[0].layer[0].data: high': {n: 572, mean: 0.697989, sd: 0.123, error: 0.012}
    concat[0].layer[0].mark: {color: '#0072b2', aria: false, type: area, interpolate: step-after, opacity: 0.16}
    concat[0].layer[0].encoding.color: {field: chain, legend: null, scale: {range: ['#0072b2', '#d55e00', '#009e73', '#cc79a7']}, type: nominal}
    concat[0].layer[0].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15, grid: false, tickCount: 5, tickMinStep: 1}, field: draw, scale: {domain: [0, 1000], nice: false}, title: draw, type: quantitative}
    concat[0].layer[0].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: low, title: a, type: quantitative}
    concat[0].layer[0].encoding.y2: {field: high}
    'concat[0].layer[1].data: chain': {n: 572, mean: 1.5, sd: 1.118, error: 0.11}
    'concat[0].layer[1].data: draw': {n: 572, mean: 497.0, sd: 288.3, error: 29.0}
    'concat[0].layer[1].data: value': {n: 572, mean: 0.69505, sd: 0.1217, error: 0.012}
    'concat[0].layer[1].data: low': {n: 572, mean: 0.691374, sd: 0.1201, error: 0.012}
    'concat[0].layer[1].data: high': {n: 572, mean: 0.697989, sd: 0.123, error: 0.012}
    concat[0].layer[1].mark: {color: '#0072b2', aria: false, type: line, opacity: 0.9, strokeJoin: round, strokeWidth: 1}
    concat[0].layer[1].encoding.color: {field: chain, legend: null, scale: {range: ['#0072b2', '#d55e00', '#009e73', '#cc79a7']}, type: nominal}
    concat[0].layer[1].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15, grid: false, tickCount: 5, tickMinStep: 1}, field: draw, scale: {domain: [0, 1000], nice: false}, title: draw, type: quantitative}
    concat[0].layer[1].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: value, scale: {zero: false}, title: a, type: quantitative}
    'concat[0].layer[2].data: divergence': {n: 250}
    concat[0].layer[2].mark: {color: '#808080', aria: false, type: tick, opacity: 1, orient: vertical, size: 10, thickness: 1.5}
    concat[0].layer[2].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: divergence, title: draw, type: quantitative}
    concat[0].layer[2].encoding.y: {value: height}
    concat[0].height: 120
    concat[0].resolve: {scale: {color: independent, shape: independent}}
    concat[0].view: {stroke: null}
    concat[0].width: 500
    'concat[1].layer[0].data: chain': {n: 572, mean: 1.5, sd: 1.118, error: 0.11}
    'concat[1].layer[0].data: draw': {n: 572, mean: 497.0, sd: 288.3, error: 29.0}
    'concat[1].layer[0].data: value': {n: 572, mean: 1.99192, sd: 0.7999, error: 0.08}
    'concat[1].layer[0].data: low': {n: 572, mean: 1.985, sd: 0.7967, error: 0.08}
    'concat[1].layer[0].data: high': {n: 572, mean: 1.99986, sd: 0.803, error: 0.08}
    concat[1].layer[0].mark: {color: '#0072b2', aria: false, type: area, interpolate: step-after, opacity: 0.16}
    concat[1].layer[0].encoding.color: {field: chain, legend: null, scale: {range: ['#0072b2', '#d55e00', '#009e73', '#cc79a7']}, type: nominal}
    concat[1].layer[0].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15, grid: false, tickCount: 5, tickMinStep: 1}, field: draw, scale: {domain: [0, 1000], nice: false}, title: draw, type: quantitative}
    concat[1].layer[0].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: low, title: b, type: quantitative}
    concat[1].layer[0].encoding.y2: {field: high}
    'concat[1].layer[1].data: chain': {n: 572, mean: 1.5, sd: 1.118, error: 0.11}
    'concat[1].layer[1].data: draw': {n: 572, mean: 497.0, sd: 288.3, error: 29.0}
    'concat[1].layer[1].data: value': {n: 572, mean: 1.99192, sd: 0.7999, error: 0.08}
    'concat[1].layer[1].data: low': {n: 572, mean: 1.985, sd: 0.7967, error: 0.08}
    'concat[1].layer[1].data: high': {n: 572, mean: 1.99986, sd: 0.803, error: 0.08}
    concat[1].layer[1].mark: {color: '#0072b2', aria: false, type: line, opacity: 0.9, strokeJoin: round, strokeWidth: 1}
    concat[1].layer[1].encoding.color: {field: chain, legend: null, scale: {range: ['#0072b2', '#d55e00', '#009e73', '#cc79a7']}, type: nominal}
    concat[1].layer[1].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15, grid: false, tickCount: 5, tickMinStep: 1}, field: draw, scale: {domain: [0, 1000], nice: false}, title: draw, type: quantitative}
    concat[1].layer[1].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: value, scale: {zero: false}, title: b, type: quantitative}
    'concat[1].layer[2].data: divergence': {n: 250}
    concat[1].layer[2].mark: {color: '#808080', aria: false, type: tick, opacity: 1, orient: vertical, size: 10, thickness: 1.5}
    concat[1].layer[2].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: divergence, title: draw, type: quantitative}
    concat[1].layer[2].encoding.y: {value: height}
    concat[1].height: 120
    concat[1].resolve: {scale: {color: independent, shape: independent}}
    concat[1].view: {stroke: null}
    concat[1].width: 500
    'concat[2].layer[0].data: chain': {n: 572, mean: 1.5, sd: 1.118, error: 0.11}
    'concat[2].layer[0].data: draw': {n: 572, mean: 497.0, sd: 288.3, error: 29.0}
    'concat[2].layer[0].data: value': {n: 572, mean: 0.0251794, sd: 0.02864, error: 0.0029}
    'concat[2].layer[0].data: low': {n: 572, mean: 0.0222125, sd: 0.02618, error: 0.0026}
    'concat[2].layer[0].data: high': {n: 572, mean: 0.0279253, sd: 0.03089, error: 0.0031}
    concat[2].layer[0].mark: {color: '#0072b2', aria: false, type: area, interpolate: step-after, opacity: 0.16}
    concat[2].layer[0].encoding.color: {field: chain, legend: null, scale: {range: ['#0072b2', '#d55e00', '#009e73', '#cc79a7']}, type: nominal}
    concat[2].layer[0].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15, grid: false, tickCount: 5, tickMinStep: 1}, field: draw, scale: {domain: [0, 1000], nice: false}, title: draw, type: quantitative}
    concat[2].layer[0].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: low, title: 'theta[0]', type: quantitative}
    concat[2].layer[0].encoding.y2: {field: high}
    'concat[2].layer[1].data: chain': {n: 572, mean: 1.5, sd: 1.118, error: 0.11}
    'concat[2].layer[1].data: draw': {n: 572, mean: 497.0, sd: 288.3, error: 29.0}
    'concat[2].layer[1].data: value': {n: 572, mean: 0.0251794, sd: 0.02864, error: 0.0029}
    'concat[2].layer[1].data: low': {n: 572, mean: 0.0222125, sd: 0.02618, error: 0.0026}
    'concat[2].layer[1].data: high': {n: 572, mean: 0.0279253, sd: 0.03089, error: 0.0031}
    concat[2].layer[1].mark: {color: '#0072b2', aria: false, type: line, opacity: 0.9, strokeJoin: round, strokeWidth: 1}
    concat[2].layer[1].encoding.color: {field: chain, legend: null, scale: {range: ['#0072b2', '#d55e00', '#009e73', '#cc79a7']}, type: nominal}
    concat[2].layer[1].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15, grid: false, tickCount: 5, tickMinStep: 1}, field: draw, scale: {domain: [0, 1000], nice: false}, title: draw, type: quantitative}
    concat[2].layer[1].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: value, scale: {zero: false}, title: 'theta[0]', type: quantitative}
    'concat[2].layer[2].data: value': {n: 1, mean: 0.0635696, sd: 0.0, error: 0.0}
    concat[2].layer[2].mark: {color: '#808080', aria: false, type: rule, strokeDash: [6, 3], strokeWidth: 2}
    concat[2].layer[2].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: value, scale: {zero: false}, title: 'theta[0]', type: quantitative}
    'concat[2].layer[3].data: divergence': {n: 250}
    concat[2].layer[3].mark: {color: '#808080', aria: false, type: tick, opacity: 1, orient: vertical, size: 10, thickness: 1.5}
    concat[2].layer[3].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: divergence, title: draw, type: quantitative}
    concat[2].layer[3].encoding.y: {value: height}
    concat[2].height: 120
    concat[2].resolve: {scale: {color: independent, shape: independent}}
    concat[2].view: {stroke: null}
    concat[2].width: 500
    'concat[3].layer[0].data: chain': {n: 572, mean: 1.5, sd: 1.118, error: 0.11}
    'concat[3].layer[0].data: draw': {n: 572, mean: 497.0, sd: 288.3, error: 29.0}
    'concat[3].layer[0].data: value': {n: 572, mean: 0.326689, sd: 0.1282, error: 0.013}
    'concat[3].layer[0].data: low': {n: 572, mean: 0.32217, sd: 0.1279, error: 0.013}
    'concat[3].layer[0].data: high': {n: 572, mean: 0.33119, sd: 0.1297, error: 0.013}
    concat[3].layer[0].mark: {color: '#0072b2', aria: false, type: area, interpolate: step-after, opacity: 0.16}
    concat[3].layer[0].encoding.color: {field: chain, legend: null, scale: {range: ['#0072b2', '#d55e00', '#009e73', '#cc79a7']}, type: nominal}
    concat[3].layer[0].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15, grid: false, tickCount: 5, tickMinStep: 1}, field: draw, scale: {domain: [0, 1000], nice: false}, title: draw, type: quantitative}
    concat[3].layer[0].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: low, title: 'theta[70]', type: quantitative}
    concat[3].layer[0].encoding.y2: {field: high}
    'concat[3].layer[1].data: chain': {n: 572, mean: 1.5, sd: 1.118, error: 0.11}
    'concat[3].layer[1].data: draw': {n: 572, mean: 497.0, sd: 288.3, error: 29.0}
    'concat[3].layer[1].data: value': {n: 572, mean: 0.326689, sd: 0.1282, error: 0.013}
    'concat[3].layer[1].data: low': {n: 572, mean: 0.32217, sd: 0.1279, error: 0.013}
    'concat[3].layer[1].data: high': {n: 572, mean: 0.33119, sd: 0.1297, error: 0.013}
    concat[3].layer[1].mark: {color: '#0072b2', aria: false, type: line, opacity: 0.9, strokeJoin: round, strokeWidth: 1}
    concat[3].layer[1].encoding.color: {field: chain, legend: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, orient: bottom, titleOrient: left, offset: 10, labelLimit: 320, titleLimit: 320, symbolStrokeWidth: 3}, scale: {range: ['#0072b2', '#d55e00', '#009e73', '#cc79a7']}, type: nominal}
    concat[3].layer[1].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15, grid: false, tickCount: 5, tickMinStep: 1}, field: draw, scale: {domain: [0, 1000], nice: false}, title: draw, type: quantitative}
    concat[3].layer[1].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: value, scale: {zero: false}, title: 'theta[70]', type: quantitative}
    'concat[3].layer[2].data: value': {n: 1, mean: 0.210857, sd: 0.0, error: 0.0}
    concat[3].layer[2].mark: {color: '#808080', aria: false, type: rule, strokeDash: [6, 3], strokeWidth: 2}
    concat[3].layer[2].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: value, scale: {zero: false}, title: 'theta[70]', type: quantitative}
    'concat[3].layer[3].data: divergence': {n: 250}
    concat[3].layer[3].mark: {color: '#808080', aria: false, type: tick, opacity: 1, orient: vertical, size: 10, thickness: 1.5}
    concat[3].layer[3].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: divergence, title: draw, type: quantitative}
    concat[3].layer[3].encoding.y: {value: height}
    concat[3].height: 120
    concat[3].resolve: {scale: {color: independent, shape: independent}}
    concat[3].view: {stroke: null}
    concat[3].width: 500
    columns: 1
    description: 'Trace of a, b, theta[0], theta[70] against draw, a line per chain. Lines: one draw in 7. Shading: the range of all draws. Any ticks on the axis: divergences. Dashed: the exact mean.'
    title: {text: [The chains do not mix], anchor: start, fontSize: 15, offset: 10, subtitle: ['Lines: one draw in 7. Shading: the range of all draws. Any ticks on the axis:', 'divergences. Dashed: the exact mean.'], subtitleFontSize: 12}
a, b = draws["a"], draws["b"]:
- table:
  - ' | mean | exact_mean | sd | exact_sd | r_hat'
  - a/(a+b) | 0.289 | 0.144 | 0.096 | 0.013 | 3.305
  - log(a+b) | 0.916 | 2.756 | 0.414 | 0.344 | 3.301
ends = info.trajectory_leftmost_state.position, info.trajectory_rightmost_state.:
- text: |-
    Ended with a negative rate: 100%
    In a group with no tumours: 99%
'# Check where the divergences are.': []
rate = np.geomspace(1e-4, 0.45, 120):
- chart:
    config: '#db418c4ec6'
    'data: rate': {n: 360, min: 0.0001, max: 0.45, mean: 0.0549359815, checksum: -0.95334016288}
    'data: case': {n: 360, words: '#b0fd46e727', min: 0.7, max: 4.0, mean: 1.925, checksum: 455.61833499}
    'data: height': {n: 360, min: -4.85292959, max: 27.238004, mean: 2.36189554, checksum: -1.8564044007}
    mark: {color: '#0072b2', aria: false, type: line, clip: true}
    description: With four tumours the landscape is a broad bowl. With none it slopes down towards zero, where it turns up in a very thin wall if a is 1.5 and plunges if a is 0.7.
    encoding.color: {field: case, legend: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, orient: bottom, titleOrient: left, offset: 10, labelLimit: 320, titleLimit: 320}, scale: {range: ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#808080'], domain: ['4 tumours, a = 1.5', 'none, a = 1.5', 'none, a = 0.7']}, title: null, type: nominal}
    encoding.strokeDash: {field: case, legend: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, orient: bottom, titleOrient: left, offset: 10, labelLimit: 320, titleLimit: 320}, scale: {domain: ['4 tumours, a = 1.5', 'none, a = 1.5', 'none, a = 0.7']}, title: null, type: nominal}
    encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: rate, scale: {domain: [-0.01, 0.45], nice: false}, title: rate, type: quantitative}
    encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: height, scale: {domain: [-6, 8]}, title: 'height: minus the log density', type: quantitative}
    height: 250
    title: {text: ['The landscape for one group of 20 rats, when b is 9'], anchor: start, fontSize: 15, offset: 10}
    view: {stroke: null}
    width: 500
- prose:
    f"{(y == 0).sum()}": '14'
every = np.s_[:, ::8]:
- chart:
    config: '#db418c4ec6'
    'layer[0].data: a': {n: 500, mean: 0.695084, sd: 0.1219, error: 0.012}
    'layer[0].data: rate': {n: 500, mean: 0.0018076, sd: 0.002169, error: 0.00022}
    'layer[0].data: chain': {n: 500, mean: 1.5, sd: 1.118, error: 0.11}
    layer[0].mark: {color: '#0072b2', aria: false, type: circle, opacity: 0.7, size: 24}
    layer[0].encoding.color: {field: chain, legend: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, orient: bottom, titleOrient: left, offset: 10, labelLimit: 320, titleLimit: 320}, scale: {range: ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#808080']}, type: nominal}
    layer[0].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: a, scale: {zero: true}, title: a, type: quantitative}
    layer[0].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15, format: ~e, values: [1.0e-09, 1.0e-08, 1.0e-07, 1.0e-06, 1.0e-05, 0.0001, 0.001, 0.01, 0.1]}, field: rate, scale: {type: log}, title: smallest tumour-free rate, type: quantitative}
    'layer[1].data: a': {n: 1, mean: 1.0, sd: 0.0, error: 0.0}
    layer[1].mark: {color: '#808080', aria: false, type: rule, strokeDash: [6, 3], strokeWidth: 2}
    layer[1].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: a, scale: {zero: true}, title: a, type: quantitative}
    description: The smallest rate among the tumour-free groups against a, for four chains. Each chain keeps to a small patch, with a rate very close to zero.
    height: 250
    title: {text: [How close the chains were to the boundary], anchor: start, fontSize: 15, offset: 10, subtitle: ['One draw in eight. The boundary is a pit left of the line, and a wall right of it.'], subtitleFontSize: 12}
    view: {stroke: null}
    width: 500
- prose:
    f"{exact_pit:.1%}": 0.5%
    f"{pit:.0%}": 100%
'def share_crossing(a, steps, rng):':
- table:
  - ' | a = 1.5 | a = 0.7'
  - 10 steps | 0.215 | 0.946
  - 100 steps | 0.075 | 0.937
  - 1000 steps | 0.026 | 0.939
from scipy.special import betaln, logsumexp:
- text: Between a million and ten million, the density falls as s to the power -1.50
from scipy.stats import beta:
- text: 'Rates expected near zero: 0.0634 with all the groups, 0.0000 without those'
