@echo off
rem Runs the command, with the Java in JAVA_HOME or else on the PATH.
setlocal
set "launcher=java.exe"
for %%j in (java.exe) do set "found=%%~$PATH:j"
if defined JAVA_HOME set "launcher=%JAVA_HOME%\bin\java.exe"
if defined JAVA_HOME set "found=%launcher%"
if not exist "%found%" goto missing
"%found%" -jar "%~dp0jcuda-compat-cli.jar" %*
exit /b %errorlevel%

:missing
echo Cannot find "%launcher%". Install Java 17 or later, and put it on the PATH or name it in JAVA_HOME. 1>&2
exit /b 127
