# An endless patchwork of fields with hedges between them, from two results of the same cellular noise.
landweave: 1
name: provinces
size: infinite
window: [384, 256]

tiles:
  meadow: {color: "#8dbb5e", glyph: ","}
  wheat:  {color: "#dcc36a", glyph: ";"}
  plough: {color: "#9c7448", glyph: "="}
  hedge:  {color: "#2f6136", glyph: "#", walkable: false}

passes:
  # Passes with one salt draw the same random numbers, so these two describe the same cells.
  - id: crops
    use: noise
    salt: fields
    out: crop
    with: {type: cellular, cellular: value, frequency: 0.03, warp: 4}

  - id: borders
    use: noise
    salt: fields
    out: border
    with: {type: cellular, cellular: border, frequency: 0.03, warp: 4}

  - use: classify
    with:
      rules:
        - {when: border < -0.88, tile: hedge}
        - {when: crop < -0.2, tile: meadow}
        - {when: crop < 0.5, tile: wheat}
        - {tile: plough}
