# Written by `make references`: see book/reference/reproduction.md.
import mcmcbook as mb:
- chart:
    config: '#db418c4ec6'
    'concat[0].layer[0].data: x': {n: 40, mean: -3.55549, sd: 0.03612, error: 0.0028}
    'concat[0].layer[0].data: density': {n: 40, mean: 3.40896, sd: 3.462, error: 0.55}
    'concat[0].layer[0].data: series': {n: 40, labels: {draws: 40}}
    concat[0].layer[0].mark: {color: '#0072b2', aria: false, type: rect, opacity: 0.7}
    concat[0].layer[0].encoding.color: {field: series, legend: null, scale: {range: ['#0072b2', '#d55e00'], domain: [draws, exact]}, title: null, type: nominal}
    concat[0].layer[0].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15, grid: false, tickCount: 5}, field: x, scale: {nice: false, zero: false}, title: slope, type: quantitative}
    concat[0].layer[0].encoding.x2: {field: end}
    concat[0].layer[0].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: density, title: density, type: quantitative}
    concat[0].layer[0].encoding.y2: {datum: 0}
    'concat[0].layer[1].data: x': {n: 120, mean: -3.55709, sd: 0.07667, error: 0.0077}
    'concat[0].layer[1].data: density': {n: 120, mean: 3.74629, sd: 3.416, error: 0.34}
    'concat[0].layer[1].data: series': {n: 120, labels: {exact: 120}}
    concat[0].layer[1].mark: {color: '#0072b2', aria: false, type: line, strokeWidth: 2}
    concat[0].layer[1].encoding.color: {field: series, legend: null, scale: {range: ['#0072b2', '#d55e00'], domain: [draws, exact]}, title: null, type: nominal}
    concat[0].layer[1].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15, grid: false, tickCount: 5}, field: x, scale: {nice: false, zero: false}, title: slope, type: quantitative}
    concat[0].layer[1].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: density, title: density, type: quantitative}
    concat[0].height: 150
    concat[0].resolve: {scale: {color: independent, shape: independent}}
    concat[0].view: {stroke: null}
    concat[0].width: 220
    'concat[1].layer[0].data: x': {n: 40, mean: -2.48215, sd: 0.2207, error: 0.017}
    'concat[1].layer[0].data: density': {n: 40, mean: 0.641307, sd: 0.5676, error: 0.09}
    'concat[1].layer[0].data: series': {n: 40, labels: {draws: 40}}
    concat[1].layer[0].mark: {color: '#0072b2', aria: false, type: rect, opacity: 0.7}
    concat[1].layer[0].encoding.color: {field: series, legend: null, scale: {range: ['#0072b2', '#d55e00'], domain: [draws, exact]}, title: null, type: nominal}
    concat[1].layer[0].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15, grid: false, tickCount: 5}, field: x, scale: {nice: false, zero: false}, title: intercept, type: quantitative}
    concat[1].layer[0].encoding.x2: {field: end}
    concat[1].layer[0].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: density, title: density, type: quantitative}
    concat[1].layer[0].encoding.y2: {datum: 0}
    'concat[1].layer[1].data: x': {n: 120, mean: -2.46984, sd: 0.4524, error: 0.045}
    'concat[1].layer[1].data: density': {n: 120, mean: 0.633936, sd: 0.5766, error: 0.058}
    'concat[1].layer[1].data: series': {n: 120, labels: {exact: 120}}
    concat[1].layer[1].mark: {color: '#0072b2', aria: false, type: line, strokeWidth: 2}
    concat[1].layer[1].encoding.color: {field: series, legend: null, scale: {range: ['#0072b2', '#d55e00'], domain: [draws, exact]}, title: null, type: nominal}
    concat[1].layer[1].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15, grid: false, tickCount: 5}, field: x, scale: {nice: false, zero: false}, title: intercept, type: quantitative}
    concat[1].layer[1].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: density, title: density, type: quantitative}
    concat[1].height: 150
    concat[1].resolve: {scale: {color: independent, shape: independent}}
    concat[1].view: {stroke: null}
    concat[1].width: 220
    'concat[2].layer[0].data: x': {n: 40, mean: 4.92487, sd: 0.7952, error: 0.061}
    'concat[2].layer[0].data: density': {n: 40, mean: 0.160805, sd: 0.1625, error: 0.026}
    'concat[2].layer[0].data: series': {n: 40, labels: {draws: 40}}
    concat[2].layer[0].mark: {color: '#0072b2', aria: false, type: rect, opacity: 0.7}
    concat[2].layer[0].encoding.color: {field: series, legend: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, orient: bottom, titleOrient: left, offset: 10, labelLimit: 320, titleLimit: 320}, scale: {range: ['#0072b2', '#d55e00'], domain: [draws, exact]}, title: null, type: nominal}
    concat[2].layer[0].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15, grid: false, tickCount: 5}, field: x, scale: {nice: false, zero: false}, title: noise, type: quantitative}
    concat[2].layer[0].encoding.x2: {field: end}
    concat[2].layer[0].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: density, title: density, type: quantitative}
    concat[2].layer[0].encoding.y2: {datum: 0}
    'concat[2].layer[1].data: x': {n: 120, mean: 5.26164, sd: 1.768, error: 0.18}
    'concat[2].layer[1].data: density': {n: 120, mean: 0.176653, sd: 0.1614, error: 0.016}
    'concat[2].layer[1].data: series': {n: 120, labels: {exact: 120}}
    concat[2].layer[1].mark: {color: '#0072b2', aria: false, type: line, strokeWidth: 2}
    concat[2].layer[1].encoding.color: {field: series, legend: null, scale: {range: ['#0072b2', '#d55e00'], domain: [draws, exact]}, title: null, type: nominal}
    concat[2].layer[1].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15, grid: false, tickCount: 5}, field: x, scale: {nice: false, zero: false}, title: noise, type: quantitative}
    concat[2].layer[1].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: density, title: density, type: quantitative}
    concat[2].height: 150
    concat[2].resolve: {scale: {color: independent, shape: independent}}
    concat[2].view: {stroke: null}
    concat[2].width: 220
    'concat[3].layer[0].data: x': {n: 40, mean: 0.459843, sd: 0.02503, error: 0.0019}
    'concat[3].layer[0].data: density': {n: 40, mean: 6.7728, sd: 5.462, error: 0.86}
    'concat[3].layer[0].data: series': {n: 40, labels: {draws: 40}}
    concat[3].layer[0].mark: {color: '#0072b2', aria: false, type: rect, opacity: 0.7}
    concat[3].layer[0].encoding.color: {field: series, legend: null, scale: {range: ['#0072b2', '#d55e00'], domain: [draws, exact]}, title: null, type: nominal}
    concat[3].layer[0].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15, grid: false, tickCount: 5}, field: x, scale: {nice: false, zero: false}, title: prob_outlier, type: quantitative}
    concat[3].layer[0].encoding.x2: {field: end}
    concat[3].layer[0].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: density, title: density, type: quantitative}
    concat[3].layer[0].encoding.y2: {datum: 0}
    'concat[3].layer[1].data: x': {n: 120, mean: 0.426512, sd: 0.04262, error: 0.0043}
    'concat[3].layer[1].data: density': {n: 120, mean: 6.79203, sd: 5.372, error: 0.54}
    'concat[3].layer[1].data: series': {n: 120, labels: {exact: 120}}
    concat[3].layer[1].mark: {color: '#0072b2', aria: false, type: line, strokeWidth: 2}
    concat[3].layer[1].encoding.color: {field: series, legend: null, scale: {range: ['#0072b2', '#d55e00'], domain: [draws, exact]}, title: null, type: nominal}
    concat[3].layer[1].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15, grid: false, tickCount: 5}, field: x, scale: {nice: false, zero: false}, title: prob_outlier, type: quantitative}
    concat[3].layer[1].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: density, title: density, type: quantitative}
    concat[3].height: 150
    concat[3].resolve: {scale: {color: independent, shape: independent}}
    concat[3].view: {stroke: null}
    concat[3].width: 220
    columns: 2
    description: Histogram of the draws of slope, intercept, noise, prob_outlier. The exact density is drawn over it.
    title: {text: ['The sampler''s draws, and the exact posterior'], anchor: start, fontSize: 15, offset: 10}
