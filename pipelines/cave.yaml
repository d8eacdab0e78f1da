# A natural cave: random rock, smoothed by the 4-5 rule, with every chamber joined to the rest.
landweave: 1
name: cave
size: [80, 60]
min_size: [14, 14]        # on less, the automaton often leaves no floor at all
edge: wall                # rock goes on past the map, so the cave closes towards its sides

params:
  rock: {default: 0.48, min: 0.3, max: 0.56, doc: The share of rock to start from; more gives smaller chambers and more tunnels}
  tunnel_width: {default: 2, min: 1, max: 5, doc: The width of the tunnels that join the chambers}

tiles:
  wall:  {color: "#2e2925", glyph: "#", walkable: false}
  floor: {color: "#b9a582", glyph: "."}

passes:
  - use: fill
    with:
      weights: {wall: $rock, floor: 1 - $rock}

  # Floor with five or more walls around it caves in, and a wall needs four to stand.
  - use: automaton
    with: {alive: wall, dead: floor, birth: [5, 6, 7, 8], survive: [4, 5, 6, 7, 8], iterations: 5}

  - use: border

  # Fills in the pockets that are not worth a tunnel, and joins the rest.
  - use: connect
    with: {tile: floor, width: $tunnel_width, min_size: 12}

  # Adds the start and the exit to `spawns`.
  - use: endpoints

guarantees:
  - use: connected
  - use: path             # from the start to the exit; reports path.length
