# Wave function collapse in independent blocks.
landweave: 1
extends: examples/coast
size: infinite
window: [96, 96]
