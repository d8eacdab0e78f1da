"""Seeds are whole numbers of 64 bits. Wherever one is taken, a share code or any other words will do."""

from ctypes import c_uint64, create_string_buffer

from ._arguments import integer, text
from ._native import check, lib
from ._structs import TEXT_SIZE

Seed = int | str


def parse_seed(seed: Seed) -> int:
    """The number that a seed stands for. A negative one counts back from 2**64, as on the command line."""
    if not isinstance(seed, str):
        return integer(seed, "the seed", 1 << 64) & 0xFFFF_FFFF_FFFF_FFFF
    value = c_uint64()
    check(lib.lw_seed_parse(text(seed, "the seed"), value))
    return value.value


def share_code(seed: Seed) -> str:
    code = create_string_buffer(TEXT_SIZE)
    check(lib.lw_seed_code(parse_seed(seed), code))
    return code.value.decode()


def child_seed(seed: Seed, name: int | str) -> int:
    """An unrelated seed for a part of the game, such as floor 3."""
    child = c_uint64()
    part = name if isinstance(name, str) else str(integer(name, "the name", 1 << 64))
    check(lib.lw_seed_child(parse_seed(seed), text(part, "the name"), child))
    return child.value
