# Winding tunnels, dug by drunken walkers and then smoothed.
landweave: 1
name: tunnels
size: [80, 60]
min_size: [8, 8]
edge: wall

params:
  dug: {default: 0.22, min: 0.05, max: 0.55, doc: The share of the map that the walkers dig out; smoothing adds some}
  straight: {default: 0.68, min: 0, max: 0.95, doc: Low gives blobs and high gives long galleries}

tiles:
  wall:  {color: "#2a2420", glyph: "#", walkable: false}
  floor: {color: "#b58f62", glyph: "."}

passes:
  - use: fill
    with:
      weights: {wall: 1}

  # Four walkers drift towards the corners and one stays about. All set out from the centre, so their trails are one.
  - use: walk
    with:
      tile: floor
      share: $dug
      patience: 60
      walkers:
        - {bias: [4, 3], strength: 0.15, straight: $straight}
        - {bias: [-4, 3], strength: 0.15, straight: $straight}
        - {bias: [4, -3], strength: 0.15, straight: $straight}
        - {bias: [-4, -3], strength: 0.15, straight: $straight}
        - {straight: $straight}

  # No wall is ever born, so this wears thin rock away and cannot close a tunnel.
  - id: smooth
    use: automaton
    with: {alive: wall, dead: floor, birth: [], survive: [4, 5, 6, 7, 8], iterations: 1}

  - use: border

  # Smoothing can open a cell that meets the tunnels only at a corner.
  - use: connect
    with: {tile: floor}

  - use: endpoints

guarantees:
  - use: connected
  - use: path             # from the start to the exit; reports path.length
