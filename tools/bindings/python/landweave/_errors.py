"""One exception for each status of the C API."""


class Error(Exception):
    """All that the library reports. The message is ready to show to a user."""


class NoValidWorld(Error):
    """A guarantee or a solver failed for this seed."""


class BadInput(Error, ValueError):
    """A pipeline or an argument is wrong."""


class Fault(Error):
    """A plugin or the system failed."""


class Cancelled(Error):
    """The job was cancelled."""


BY_STATUS: dict[int, type[Error]] = {1: NoValidWorld, 2: BadInput, 3: Fault, 130: Cancelled}
