# Halls and passages in the manner of one small drawing: every 3x3 square of the result occurs in the example.
landweave: 1
name: overlapping
size: [64, 64]
min_size: [8, 8]                # on less, the outer wall leaves no room for a hall

tiles:
  wall:  {color: "#2f2c38", glyph: "#", walkable: false}
  floor: {color: "#d8ccb0", glyph: "."}
  door:  {color: "#b0622c", glyph: "+"}
  pool:  {color: "#3f86c0", glyph: "~", walkable: false}

passes:
  - use: wfc
    with:
      pattern: 3
      symmetry: all             # learn from its mirrored and rotated copies too
      border: wall
      connected: true
      # A file works as well: `example: {file: halls.png}`, in the palette's colours, or `halls.txt`, in its glyphs.
      example: |
        ########################
        ########################
        ##......######........##
        ##......######........##
        ##......+....+..~~~~..##
        ##......######..~~~~..##
        ##......######..~~~~..##
        ####+#########........##
        ####.#########........##
        ####.#############+#####
        ####.#############.#####
        ####......########.#####
        ####.####.########.#####
        ####.####..........#####
        ####+#########.#########
        ##.....#######+#########
        ##.....####.......######
        ##.....+..+.......######
        ##.....####.......######
        ##.....####.......######
        ########################
        ########################

guarantees:
  - use: connected
