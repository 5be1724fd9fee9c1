@rem scripts/test for Windows.
@"%~dp0bootstrap.cmd" test %*
