# Noise at frequencies near one cell, and expressions that need the slow functions.
landweave: 1
extends: ../forty.yaml
passes:
  - {id: perlin, use: noise, with: {frequency: 0.37, octaves: 6, lacunarity: 1.7}}
  - {id: simplex, use: noise, out: a, with: {type: simplex, frequency: 0.61, fractal: ridged, stretch: 0.3}}
  - {id: value, use: noise, out: b, with: {type: value, frequency: 1.3, warp: 90, warp_octaves: 2}}
  - {id: cellular, use: noise, out: c, with: {type: cellular, cellular: border, frequency: 0.8, octaves: 2}}
  - {id: line, use: noise, out: d, with: {dimensions: 1, frequency: 0.3, octaves: 9}}
  - {id: blend, use: formula, out: e, with: {value: "lerp(a, b, smoothstep(-0.3, 0.4, c)) % 0.3 + sqrt(abs(d))"}}
  - {id: waves, use: formula, out: f, with: {value: "sin(9 * a) * exp(b) + pow(abs(c), 1.7) + atan2(d, e)"}}
  - {id: rings, use: formula, out: g, with: {value: "cos(hypot(x - 70, y - 31) / 3) * log(2 + x)"}}
  - use: ground
    out: {terrain: strata}
    with:
      relief: map_height * a / 3
      strata: [{tile: t1, thickness: 1}, {tile: t9, thickness: 9 + 8 * b}, {tile: t17, thickness: 30 * e},
               {tile: t25, thickness: 70 + 60 * c}, {tile: stone}]
  - use: classify
    with:
      rules: [{when: height < -0.60, tile: wall}, {when: height < -0.57, tile: t1}, {when: height < -0.54, tile: t2},
              {when: height < -0.51, tile: t3}, {when: height < -0.48, tile: t4}, {when: height < -0.45, tile: t5},
              {when: height < -0.42, tile: t6}, {when: height < -0.39, tile: t7}, {when: height < -0.36, tile: t8},
              {when: height < -0.33, tile: t9}, {when: height < -0.30, tile: t10}, {when: height < -0.27, tile: t11},
              {when: height < -0.24, tile: t12}, {when: height < -0.21, tile: t13}, {when: height < -0.18, tile: t14},
              {when: height < -0.15, tile: t15}, {when: height < -0.12, tile: t16}, {when: height < -0.09, tile: t17},
              {when: height < -0.06, tile: t18}, {when: height < -0.03, tile: t19}, {when: height < 0.00, tile: t20},
              {when: height < 0.03, tile: t21}, {when: height < 0.06, tile: t22}, {when: height < 0.09, tile: t23},
              {when: height < 0.12, tile: t24}, {when: height < 0.15, tile: t25}, {when: height < 0.18, tile: t26},
              {when: height < 0.21, tile: t27}, {when: height < 0.24, tile: t28}, {when: height < 0.27, tile: t29},
              {when: height < 0.30, tile: t30}, {when: height < 0.33, tile: t31}, {when: height < 0.36, tile: t32},
              {when: height < 0.39, tile: floor}, {when: height < 0.42, tile: water},
              {when: height < 0.45, tile: sand}, {when: height < 0.48, tile: grass},
              {when: height < 0.51, tile: dirt}, {when: height < 0.54, tile: stone}, {tile: sky}]
keep: [terrain, strata, f, g]
