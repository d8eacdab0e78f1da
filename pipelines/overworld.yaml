# An endless land seen from above. Elevation, moisture and temperature decide the biome, and the biome what grows.
#
#   landweave run overworld -o overworld.png
#   landweave run overworld --seed 7 --region -4096,1000000,1024,768 -o far.png
landweave: 1
name: overworld
size: infinite
window: [768, 512]

params:
  sea_level: {default: -0.12, min: -0.8, max: 0.4, doc: Higher drowns more of the land}
  warmth: {default: 0, min: -1, max: 1, doc: Lower spreads the tundra; higher spreads the deserts and jungles}
  rainfall: {default: 0, min: -1, max: 1, doc: Lower dries the land out; higher spreads the forests}
  scale: {default: 1, min: 0.1, max: 100, doc: Multiplies the size of the continents and climate zones}

tiles:
  deep_ocean:    {color: "#1d4a80", glyph: "≈", walkable: false}
  shallow_ocean: {color: "#3a80bd", glyph: "~", walkable: false}
  beach:         {color: "#eadca6", glyph: "."}
  plains:        {color: "#8dbb5e", glyph: ","}
  forest:        {color: "#4c8f48", glyph: "f"}
  desert:        {color: "#dfb96e", glyph: ":"}
  savanna:       {color: "#bab65c", glyph: ";"}
  jungle:        {color: "#23784a", glyph: "j"}
  tundra:        {color: "#aab5a0", glyph: "-"}
  snow_forest:   {color: "#b9d3cf", glyph: "s"}
  mountain:      {color: "#827a72", glyph: "^", walkable: false}
  snow:          {color: "#f4f7fa", glyph: "*", walkable: false}

markers:
  tree:   {color: "#1f5a2a", glyph: "T", shape: triangle}
  pine:   {color: "#2f5f55", glyph: "A", shape: triangle}
  palm:   {color: "#0f4a2c", glyph: "Y", shape: cross}
  cactus: {color: "#5f8f3e", glyph: "!", shape: cross}
  rock:   {color: "#5c5650", glyph: "o", shape: dot}

passes:
  # Each field lies between -1 and 1, and two thirds of it within 0.4 of zero.
  - id: relief
    use: noise
    out: elevation
    with: {frequency: 0.0045 / $scale, octaves: 7, gain: 0.52}

  - id: rain
    use: noise
    out: moisture
    with: {frequency: 0.0055 / $scale, octaves: 5, lacunarity: 2.3}

  # Climate changes more slowly than anything else, so that a temperate belt lies between the snow and the desert.
  - id: climate
    use: noise
    out: temperature
    with: {frequency: 0.0022 / $scale, octaves: 5, lacunarity: 2.6, gain: 0.38}

  - id: altitude
    use: formula
    out: temperature
    with:
      value: temperature + (0.1 + $warmth) - 0.4 * elevation

  # The first rule that matches wins: the sea and the peaks, then cold, hot and temperate land from wet to dry.
  - id: biomes
    use: classify
    with:
      rules:
        - {when: elevation < $sea_level - 0.17, tile: deep_ocean}
        - {when: elevation < $sea_level, tile: shallow_ocean}
        - {when: elevation < $sea_level + 0.04, tile: beach}
        - {when: elevation > 0.74, tile: snow}
        - {when: elevation > 0.56, tile: mountain}
        - {when: temperature < -0.25 and moisture > 0 - $rainfall, tile: snow_forest}
        - {when: temperature < -0.25, tile: tundra}
        - {when: temperature > 0.17 and moisture > 0.17 - $rainfall, tile: jungle}
        - {when: temperature > 0.17 and moisture > -0.15 - $rainfall, tile: savanna}
        - {when: temperature > 0.17, tile: desert}
        - {when: moisture > 0 - $rainfall, tile: forest}
        - {tile: plains}

  # One pass for every kind, so that a rock keeps its distance from a tree too.
  - id: nature
    use: scatter
    out: props
    with:
      spacing: 3
      kinds:
        - {kind: tree, tiles: forest, share: 0.7}
        - {kind: tree, tiles: [plains, savanna], share: 0.05}
        - {kind: palm, tiles: jungle, share: 0.9}
        - {kind: pine, tiles: snow_forest, share: 0.6}
        - {kind: cactus, tiles: desert, share: 0.03}
        - {kind: rock, tiles: mountain, share: 0.15}
        - {kind: rock, tiles: [tundra, desert, plains], share: 0.02}
