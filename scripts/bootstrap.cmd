@echo off
rem Finds Python 3.11 or newer, or takes the PYTHON variable, and hands over to bootstrap.py.
setlocal
set "FOUND="
if defined PYTHON (call :try "%PYTHON%") else (call :try py & call :try python & call :try python3)
if not defined FOUND goto missing
"%FOUND%" "%~dp0bootstrap.py" %*
exit /b %ERRORLEVEL%

:missing
echo Storyfate needs Python 3.11 or newer. Install it from https://www.python.org/downloads/ 1>&2
echo or set PYTHON to the path of your python.exe. 1>&2
exit /b 2

:try
if defined FOUND exit /b
call "%~1" -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1 && set "FOUND=%~1"
exit /b
