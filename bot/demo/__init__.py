"""`absurdle demo`: the real bot in simcord's simulated Discord, in a browser. It needs the extra `demo`."""
