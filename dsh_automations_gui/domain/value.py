from datetime import datetime
from typing import Annotated

import msgspec

# Without an offset, one would be read, and then fail every comparison with the clock.
Instant = Annotated[datetime, msgspec.Meta(tz=True)]


class Value(msgspec.Struct, frozen=True, forbid_unknown_fields=True, rename="camel"):
    """Immutable data with one JSON form, in the store and at every front end."""
