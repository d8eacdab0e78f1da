# Islands joined by sandbars. Every land cell can be reached on foot, and only sand touches the sea.
landweave: 1
name: archipelago
size: [256, 256]
min_size: [16, 16]

# Try: landweave run archipelago --set layout=atoll --set roughness=1.5 -o atoll.png
params:
  layout:
    default: random
    choices: [random, dominant, continent, twins, chain, atoll, scattered]
    doc: How the islands are arranged
  land: {default: 1, min: 0.2, max: 2, doc: How much land there is}
  roughness: {default: 1, min: 0, max: 2, doc: How ragged the coasts are}

tiles:
  water: {color: "#2f74b5", glyph: "~", walkable: false}
  sand: {color: "#ead9a0", glyph: "."}
  grass: {color: "#62a64f", glyph: ","}
  dirt: {color: "#96794c", glyph: ":"}
  stone: {color: "#8f9399", glyph: "^"}

# The plans behind the terrain are not drawn. See one with --layer islands or --layer sandbars.
markers:
  island: {shape: none, color: "#ffffff"}
  sandbar: {shape: none, color: "#c0392b"}

passes:
  - use: shape            # rotated ellipses, bent by noise, with beaches
    with: {layout: $layout, amount: $land, roughness: $roughness}
  - use: paths            # sandbars between the islands; wider on a larger map
    with:
      width: max(3, min(map_width, map_height) / 160)
  - use: variety          # dirt and stone, in patches that scale with the map
    with:
      frequency: 9 / max(96, min(map_width, map_height))
      octaves: 5
  - use: clearings        # open grass at the heart of each large island
  - use: smoothing
    with: {iterations: 3}
  - use: hierarchy        # sand wherever higher ground meets water
  - use: cleanup          # specks and stray islets
    with: {islet: 8}

guarantees:
  - use: connected
  - id: shoreline
    use: apart
    with: {tiles: [grass, dirt, stone], from: water, diagonal: true}
