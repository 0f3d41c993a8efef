@echo off
rem Starts Tansaku with the Python in this folder. Any arguments are passed on to it.
setlocal DisableDelayedExpansion
set "PYTHON=%~dp0@PROGRAM@\python.exe"
if not exist "%PYTHON%" goto not_unzipped
rem A cloudflared that is put beside this file is then found.
set "PATH=%PATH%;%~dp0"
if "%~1"=="" goto lobby
"%PYTHON%" -m tansaku %*
exit /b %errorlevel%

:lobby
title Tansaku
echo Tansaku を起動しています。初回は少し時間がかかります。
echo Starting Tansaku. The first time takes a little longer.
echo.
"%PYTHON%" -m tansaku start
if %errorlevel%==0 exit /b 0
rem With 2, Tansaku has said what is wrong.
if %errorlevel%==2 goto stay_open
echo.
echo Tansaku を起動できなかったか、途中で止まりました。保存済みの卓は残っています。
echo ファイルが欠けているのかもしれません。zip ファイルをもう一度「すべて展開」してください。
echo それでも直らないときは、ウイルス対策ソフトの履歴を確かめてください。64 ビット版の Windows 10 以降が必要です。
echo.
echo Tansaku could not start, or has stopped. Your saved tables are kept. A file may be missing:
echo extract the zip file again, or look in your antivirus history. It needs 64-bit Windows 10 or later.
goto stay_open

:not_unzipped
echo Tansaku の本体が見つかりません。zip ファイルの中からは起動できません。
echo zip ファイルを右クリックして「すべて展開」を選び、できたフォルダーの Tansaku.bat を開いてください。
echo Tansaku.bat だけをほかの場所へ移したときは、元のフォルダーに戻してください。
echo.
echo The rest of Tansaku is not beside this file. Right-click the zip file, choose Extract All,
echo and open Tansaku.bat in the new folder.

:stay_open
echo.
pause
exit /b 1
