# The archipelago without end. Sandbars join the islands of each square to those of the next, so a walker is never
# stranded. Any piece is the same whichever way it is asked for:
#   landweave run endless-archipelago --seed 1 --region=-512,-512,1024,1024 -o sea.png
landweave: 1
name: endless-archipelago
size: infinite
window: [512, 512]

params:
  spacing: {default: 200, min: 64, max: 4096, doc: The side in cells of the square that one group of islands fills}
  land: {default: 0.8, min: 0.2, max: 2, doc: How much land there is}
  roughness: {default: 1, min: 0, max: 2, doc: How ragged the coasts are}

tiles:
  water: {color: "#2f74b5", glyph: "~", walkable: false}
  sand: {color: "#ead9a0", glyph: "."}
  grass: {color: "#62a64f", glyph: ","}
  dirt: {color: "#96794c", glyph: ":"}
  stone: {color: "#8f9399", glyph: "^"}

markers:
  island: {shape: none, color: "#ffffff"}
  sandbar: {shape: none, color: "#c0392b"}

passes:
  - use: shape
    with: {cell: $spacing, amount: $land, roughness: $roughness}
  - use: paths
    with:
      cell: $spacing
      width: max(3, $spacing / 120)
  - use: variety
    with: {frequency: 7 / $spacing, octaves: 5}
  - use: clearings
  - use: smoothing
    with: {iterations: 3}
  - use: hierarchy
  - use: cleanup
    with: {islet: 8}

# Checked in every chunk. `connected` would need the whole world; the sandbars' plan holds it by construction.
guarantees:
  - id: shoreline
    use: apart
    with: {tiles: [grass, dirt, stone], from: water, diagonal: true}
