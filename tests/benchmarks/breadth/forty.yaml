# Forty tiles, with those that passes use by default far from the start.
landweave: 1
size: [250, 250]
tiles:
  wall: {color: "#7f4c4c", glyph: "#", walkable: false}
  t1: {color: "#479e60", glyph: "a"}
  t2: {color: "#8538bc", glyph: "b"}
  t3: {color: "#dbc420", glyph: "c", walkable: false}
  t4: {color: "#95e9f9", glyph: "d"}
  t5: {color: "#7f395f", glyph: "e"}
  t6: {color: "#4a9e2f", glyph: "f", walkable: false}
  t7: {color: "#231cbc", glyph: "g"}
  t8: {color: "#dba183", glyph: "h"}
  t9: {color: "#70f9c6", glyph: "i", walkable: false}
  t10: {color: "#78267f", glyph: "j"}
  t11: {color: "#819e17", glyph: "k"}
  t12: {color: "#7196bc", glyph: "l", walkable: false}
  t13: {color: "#db627b", glyph: "m"}
  t14: {color: "#4af95a", glyph: "n"}
  t15: {color: "#3c137f", glyph: "o", walkable: false}
  t16: {color: "#9e895e", glyph: "p"}
  t17: {color: "#54bcb8", glyph: "q"}
  t18: {color: "#db41b4", glyph: "r", walkable: false}
  t19: {color: "#85f925", glyph: "s"}
  t20: {color: "#4c547f", glyph: "t"}
  t21: {color: "#9e5247", glyph: "u", walkable: false}
  t22: {color: "#38bc70", glyph: "v"}
  t23: {color: "#a620db", glyph: "w"}
  t24: {color: "#f9f995", glyph: "x", walkable: false}
  t25: {color: "#396a7f", glyph: "y"}
  t26: {color: "#9e2f5c", glyph: "z"}
  t27: {color: "#2ebc1c", glyph: "A", walkable: false}
  t28: {color: "#9383db", glyph: "B"}
  t29: {color: "#f9b070", glyph: "C"}
  t30: {color: "#267f6a", glyph: "D", walkable: false}
  t31: {color: "#9e1797", glyph: "E"}
  t32: {color: "#a2bc71", glyph: "F"}
  floor: {color: "#628edb", glyph: "."}
  water: {color: "#f94a57", glyph: "~", walkable: false}
  sand: {color: "#137f2a", glyph: ":"}
  grass: {color: "#7f5e9e", glyph: ","}
  dirt: {color: "#bca854", glyph: "%"}
  stone: {color: "#41ccdb", glyph: "^"}
  sky: {color: "#f925a7", glyph: "_"}
