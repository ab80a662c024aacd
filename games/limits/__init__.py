"""Every limit on how much one sender may ask for. Each process keeps its own counts.

A limit by address is shared by a whole pub, so each is well above what a room of 500 needs. CPU time has no
limit of its own: work waits in a `FairQueue`, where addresses take turns.
"""

from games.engine.errors import gettext_noop as _
from games.limits.counters import Allowance, Capacity, address_of, enforced, neighbourhood
from games.limits.queues import FairQueue, QueueForEach

__all__ = ["Allowance", "Capacity", "FairQueue", "QueueForEach", "address_of", "enforced", "neighbourhood"]

KB, MB, DAY = 1000, 1_000_000, 24 * 3600

MAX_WATCHERS = 1000
MAX_SOCKETS_PER_PLAYER = 20

_TOO_MUCH = _("Too much has come from this network at once. Try again in a moment.")

# By player or socket, so that one guest cannot use up the room's share.
COMMANDS = Allowance(120, 30, _("That is too many commands at once. Slow down a little."))
SOCKET_FRAMES = Allowance(300, 60, _("This connection sent too much at once."))
REACTIONS = Allowance(5, 1, _("That is a lot of reactions. Wait a moment."))

# By table, since each reaction goes to everyone there. Past it, a reaction is dropped and not refused.
TABLE_REACTIONS = Allowance(100, 20)

# By address, since one visitor can have many players.
CONNECTIONS = Capacity(4000, _("Too many phones are connected from this network."))  # Sockets and requests.
UPLOADS = Capacity(8, _TOO_MUCH)  # Each is held in memory.
FRAMES = Allowance(20_000, 2000, _TOO_MUCH)  # A poll that carries on, or a command over HTTP, is one too.
REQUESTS = Allowance(10_000, 200, _TOO_MUCH)  # A `hello` is one too.
NEW_TABLES = Allowance(200, 200 / 3600, _("Too many tables have been opened from here. Try again later."))
JOINS = Allowance(2000, 2, _("Too many people have joined from here at once. Try again in a moment."))
WRONG_CODES = Allowance(1000, 1000 / DAY, _("Too many wrong codes have come from here. Try again later."))
STORED_BYTES = Allowance(2000 * MB, 2000 * MB / DAY, _TOO_MUCH)

# By address and by what is being guessed: a password, a login, or one table's recovery key.
GUESSES = Allowance(10, 1 / 60, _("Too many wrong tries have come from here. Try again in a minute."))

# Bytes stored by computers' moves, which wait and are never refused. See `Budget` for whose address.
COMPUTERS_PACE = Allowance(100 * KB, 50 * KB)
COMPUTERS_DAY = Allowance(20 * MB, 200 * MB / DAY)
