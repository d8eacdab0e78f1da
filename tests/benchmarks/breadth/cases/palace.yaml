# Stitched rooms, as many as the map has space for.
landweave: 1
extends: handmade
size: [160, 120]
passes:
  - {id: stitch, with: {rooms: map_width * map_height / 400, chain: 0.8}}
