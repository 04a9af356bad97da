@echo off
rem Runs the ringsmith command on Java 21 or later, from JAVA_HOME or the PATH. JAVA_OPTS adds options for the JVM.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
set "FLAGS=-Xlog:disable -XX:+DisplayVMOutputToStderr -XX:+UseSerialGC"
if not "%~1"=="lsp" set "FLAGS=%FLAGS% -XX:TieredStopAtLevel=1"
"%JAVA%" %FLAGS% %JAVA_OPTS% -jar "%~dp0lib\ringsmith.jar" %*
exit /b %ERRORLEVEL%
