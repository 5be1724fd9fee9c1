@rem scripts/run for Windows.
@"%~dp0bootstrap.cmd" run %*
