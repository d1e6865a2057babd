[app]
title = Dice Companion
package.name = dicecompanion
package.domain = org.dicecompanion
version = 0.1.0
source.dir = .
source.include_exts = py,kv,onnx,npz,ttf,otf,txt,mo,mp4,png,html,js,css
source.exclude_dirs = benchmarks,build,bundle,dice_companion,dist,docs,tests,models/training,ui/cli,work,.venv
source.exclude_patterns = run.py
requirements = python3,kivy,filetype,android,pyjnius,numpy,pillow,opencv,sqlite3,starlette,anyio,idna,typing_extensions,uvicorn,click,h11,segno,chardet,dacite,fonttools,ifaddr,cryptography
icon.filename = %(source.dir)s/ui/app/icon.png
orientation = portrait,landscape,portrait-reverse,landscape-reverse
fullscreen = 0
android.permissions = CAMERA,INTERNET,WAKE_LOCK
android.wakelock = True
# From Android 11, an app finds no voice unless its manifest asks for one.
android.extra_manifest_xml = bundle/android-queries.xml
android.minapi = 24
android.archs = arm64-v8a

[buildozer]
log_level = 1
