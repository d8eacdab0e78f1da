# One terraced mountain in the sea: ridged noise for the shape, and formulas for the falloff and the steps.
landweave: 1
name: volcano
size: [256, 256]

tiles:
  water: {color: "#2b6cb0", glyph: "~", walkable: false}
  sand:  {color: "#e6d296", glyph: "."}
  grass: {color: "#6aa850", glyph: ","}
  scrub: {color: "#8a9450", glyph: ";"}
  rock:  {color: "#7d7268", glyph: "^"}
  ash:   {color: "#4c4644", glyph: "%"}
  lava:  {color: "#e8571e", glyph: "*", walkable: false}

passes:
  - use: noise
    out: ridges
    with: {type: simplex, fractal: ridged, frequency: 3 / map_width, octaves: 5, warp: map_width / 40}

  # 1 in the middle of the map, and 0 at the middle of each side.
  - id: falloff
    use: formula
    out: cone
    with:
      value: 1 - 2 * hypot(x / map_width - 0.5, y / map_height - 0.5)

  # The ridges fade out toward the summit, so that there is always one crater.
  - id: terraces
    use: formula
    out: height
    with:
      value: floor(12 * (cone + 0.45 * (1 - cone) * (ridges - 0.9))) / 12

  - use: classify
    with:
      rules:
        - {when: height < 0, tile: water}
        - {when: height < 0.05, tile: sand}
        - {when: height < 0.3, tile: grass}
        - {when: height < 0.45, tile: scrub}
        - {when: height < 0.7, tile: rock}
        - {when: height < 0.9, tile: ash}
        - {tile: lava}
