# Five terrains under adjacency rules: sand always lies between water and grass, and forest and paths touch only grass.
landweave: 1
name: coast
size: [96, 96]

tiles:
  water:  {color: "#2b6cb0", glyph: "~", walkable: false}
  sand:   {color: "#e6d296", glyph: "."}
  grass:  {color: "#6aab55", glyph: ","}
  forest: {color: "#2a6234", glyph: "T"}
  path:   {color: "#a9855a", glyph: ":"}

passes:
  # Rules see only neighbours, so they give texture and no large shapes. These come from noise.
  - use: noise
    out: height
    with: {frequency: 0.025, octaves: 3}

  - use: wfc
    with:
      # Within a group, any tile may touch any other, or itself. The long form, with a list for each direction, is
      #   rules:
      #     sand: {up: [sand, water, grass], right: [...], down: [...], left: [...]}
      touching:
        - [water, sand]
        - [sand, grass]
        - [grass, forest]
        - [grass, path]
      weights: {water: 3, sand: 1, grass: 3, forest: 4, path: 0.2}
      zones:
        - {when: height < -0.15, only: water}
        - {when: height < 0, only: [water, sand, grass]}
        - {when: height > -0.1, only: [sand, grass, forest, path]}
        - {when: height < 0.25, only: [water, sand, grass, path]}
        - {when: height > 0.05, only: [grass, forest, path]}
