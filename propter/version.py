"""The release number. Looking it up in the package's metadata would slow every start."""

VERSION = "0.1.0"
