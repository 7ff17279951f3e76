"""PNG pictures. Each has its own dark card behind it, so it reads the same on a light theme and a dark one."""
