# Written by `make references`: see book/reference/reproduction.md.
import warnings: []
'def survival(treated, follow_up):':
- table:
  - ' | mean | exact_mean | mcse_mean | sd | exact_sd | mcse_sd | ess_bulk | r_hat'
  - rate[0] | 0.6064 | 0.6074 | 0.0020 | 0.1251 | 0.1240 | 0.0023 | 3944 | 1.0025
  - rate[1] | 0.3420 | 0.3412 | 0.0013 | 0.0788 | 0.0763 | 0.0015 | 3722 | 1.0017
'def overdispersed(size):':
- table:
  - ' | mean | exact_mean | mcse_mean | sd | exact_sd | mcse_sd | ess_bulk | r_hat'
  - mean | 5.0486 | 5.0547 | 0.0078 | 0.4513 | 0.4440 | 0.0076 | 3299 | 1.0009
  - shape | 1.8126 | 1.8140 | 0.0065 | 0.3751 | 0.3656 | 0.0081 | 3601 | 1.0015
'def ordinal(treated):':
- table:
  - ' | mean | exact_mean | mcse_mean | sd | exact_sd | mcse_sd | ess_bulk | r_hat'
  - cuts[0] | -0.6304 | -0.6259 | 0.0032 | 0.2502 | 0.2536 | 0.0043 | 6212 | 1.0034
  - cuts[1] | 1.0605 | 1.0581 | 0.0032 | 0.2569 | 0.2675 | 0.0043 | 6490 | 1.0015
  - effect | 1.1695 | 1.1640 | 0.0041 | 0.3428 | 0.3482 | 0.0064 | 7031 | 1.0007
'def mixture(size):':
- table:
  - ' | mean | exact_mean | mcse_mean | sd | exact_sd | mcse_sd | ess_bulk | r_hat'
  - means[0] | -1.5155 | -1.5161 | 0.0018 | 0.1479 | 0.1505 | 0.0026 | 6645 | 1.0021
  - means[1] | 1.8684 | 1.8651 | 0.0027 | 0.2125 | 0.2165 | 0.0040 | 6259 | 1.0038
  - share | 0.3538 | 0.3545 | 0.0007 | 0.0554 | 0.0546 | 0.0010 | 6991 | 1.0030
'def growth(subject, day):': []
'def exact_growth(known, at):': []
'predicted = mb.predict(growth, fit, [0, 1], [4.0, 4.0], coords={"subject": ["C",':
- table:
  - ' | mean | exact_mean | mcse_mean | sd | exact_sd | mcse_sd | ess_bulk | r_hat'
  - y[0] | 9.3485 | 9.3437 | 0.0057 | 0.5019 | 0.4998 | 0.0072 | 7849 | 1.0023
  - y[1] | 6.2009 | 6.2003 | 0.0455 | 3.0361 | 2.9690 | 0.0390 | 4495 | 1.0001
- prose:
    f"{exact.sd['y'][1] / exact.sd['y'][0]:.0f}": '6'
'def machine(steps):': []
stay, load = grid((0, 1), (0, 5), points=100):
- table:
  - ' | mean | exact_mean | mcse_mean | sd | exact_sd | mcse_sd | ess_bulk | r_hat'
  - stay | 0.7956 | 0.7952 | 0.0009 | 0.0575 | 0.0563 | 0.0010 | 3852 | 1.0005
  - load | 2.7227 | 2.7230 | 0.0027 | 0.1733 | 0.1729 | 0.0028 | 3997 | 1.0003
'def accidents(year):':
- chart:
    config: '#db418c4ec6'
    layer[0].mark: {color: '#0072b2', aria: false, type: point, filled: true, opacity: 0.9, size: 44}
    layer[0].encoding.x: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: x, scale: {zero: false}, title: year, type: quantitative}
    layer[0].encoding.y: {axis: {labelFontSize: 12, titleFontSize: 13, titleFontWeight: normal, gridColor: '#808080', gridOpacity: 0.15}, field: y, scale: {zero: false}, title: accidents, type: quantitative}
    'data: x': {n: 37, min: 0.0, max: 39.0, mean: 19.6486486, checksum: 50.115956392}
    'data: y': {n: 37, min: 0.0, max: 10.0, mean: 4.02702703, checksum: 2.0862239841}
    description: 37 points, accidents against year.
    height: 300
    resolve: {scale: {color: independent, shape: independent}}
    title: {text: [Three years are missing], anchor: start, fontSize: 15, offset: 10}
    view: {stroke: null}
    width: 500
dates = np.arange(40)[:, None]:
- table:
  - ' | mean | exact_mean | mcse_mean | sd | exact_sd | mcse_sd | ess_bulk | r_hat'
  - count[0] | 5.7380 | 5.7701 | 0.0398 | 2.5105 | 2.4768 | 0.0289 | 3937 | 1.0001
  - count[1] | 3.5078 | 3.4905 | 0.0378 | 2.3822 | 2.3510 | 0.0314 | 3906 | 0.9997
  - count[2] | 2.6350 | 2.6182 | 0.0259 | 1.6785 | 1.6594 | 0.0214 | 4214 | 1.0004
