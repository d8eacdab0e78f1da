# Lakes, meadows and crags, drawn with a tileset. Try -o meadow.png, -o meadow.tmx (Tiled) or -o meadow.tscn (Godot).
# Every pass is local, so it also runs with --size infinite.
landweave: 1
name: meadow
size: [64, 40]

params:
  sea_level: {default: -0.15, min: -1, max: 1, doc: Cells below this height are water}

# Each name is also that of a color in the tileset's Wang set, which is how `autotile` matches them.
tiles:
  water: {color: "#3f7fc1", glyph: "~", walkable: false}
  sand:  {color: "#ead7a1", glyph: "."}
  grass: {color: "#6db04f", glyph: ","}
  dirt:  {color: "#ab8355", glyph: "%"}
  stone: {color: "#92959d", glyph: "^", walkable: false}

passes:
  - id: relief
    use: noise
    out: height
    with: {frequency: 0.035, octaves: 3}
  - id: wear
    use: noise
    out: wear
    with: {frequency: 0.07, octaves: 2}
  - use: classify
    with:
      rules:
        - {when: height < $sea_level, tile: water}
        - {when: height < $sea_level + 0.12, tile: sand}
        - {when: height > $sea_level + 0.62, tile: stone}
        - {when: wear > 0.4 and height > $sea_level + 0.3 and height < $sea_level + 0.52, tile: dirt}
        - tile: grass

  # Writes gids to the layer `art`. For your own art, write `tileset: {file: mine.tsx}`.
  - use: autotile
    with:
      tileset: {builtin: meadow}

keep: [terrain, art]
