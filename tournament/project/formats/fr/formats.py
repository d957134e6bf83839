"""Django's French runs a date and its time together."""

DATETIME_FORMAT = "j F Y, H:i"
