"""The steps by which `mapping` guesses a sheet's header line and the role of each column."""
