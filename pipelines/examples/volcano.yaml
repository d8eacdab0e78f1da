# One terraced volcano in the sea: noise for the shape, and formulas for the falloff, the steps and the lava flows.
landweave: 1
name: volcano
size: [256, 256]

tiles:
  water:  {color: "#2b6cb0", glyph: "~", walkable: false}
  lagoon: {color: "#4a9bc9", glyph: "-", walkable: false}
  sand:   {color: "#e6d296", glyph: "."}
  grass:  {color: "#6aa850", glyph: ","}
  forest: {color: "#3d7f45", glyph: "T"}
  scrub:  {color: "#8a9450", glyph: ";"}
  rock:   {color: "#7d7268", glyph: "^"}
  ash:    {color: "#4c4644", glyph: "%"}
  lava:   {color: "#e8571e", glyph: "*", walkable: false}

passes:
  - {use: noise, out: ridges, with: {fractal: ridged, frequency: 4 / map_width, octaves: 5}}
  - {id: east, use: noise, out: east, with: {frequency: 2 / map_width, gain: 0.4}}
  - {id: south, use: noise, out: south, with: {frequency: 2 / map_width, gain: 0.4}}

  # The way from the summit, in half maps. Noise pushes it about, so that no two mountains have one outline.
  - {id: u, use: formula, out: u, with: {value: 2 * x / map_width - 1 + 0.3 * east}}
  - {id: v, use: formula, out: v, with: {value: 2 * y / map_height - 1 + 0.3 * south}}
  - {id: falloff, use: formula, out: cone, with: {value: "1 - 1.3 * hypot(u, v)"}}

  # The ridges fade out toward the summit, so that there is always a crater.
  - id: terraces
    use: formula
    with:
      value: floor(16 * (cone + 0.35 * (1 - cone) * (ridges - 0.9))) / 16

  # Above 0 along a few winding lines that leave the summit and thin out downhill.
  - id: flows
    use: formula
    out: flow
    with:
      value: 0.3 * (cone - 0.3 + 0.5 * east) - abs(sin(2 * atan2(v, u) + 2 * south + ridges))

  - use: classify
    with:
      rules:
        - {when: height < -0.1, tile: water}
        - {when: height < 0, tile: lagoon}
        - {when: height > 0.88 or (flow > 0 and height > 0.1), tile: lava}
        - {when: height > 0.7 or flow > -0.15, tile: ash}
        - {when: height > 0.5, tile: rock}
        - {when: height > 0.4, tile: scrub}
        - {when: height > 0.1 and south + ridges > 0.3, tile: forest}
        - {when: height > 0.05, tile: grass}
        - {tile: sand}
