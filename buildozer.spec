[app]
title = Dice Companion
package.name = dicecompanion
package.domain = org.dicecompanion
version = 0.1.0
source.dir = .
source.include_exts = py,json,onnx,npz,ttf,otf,txt,mo,mp4,png,html,js,css
source.exclude_dirs = benchmarks,build,bundle,dice_companion,dist,docs,tests,models/training,ui/browser,ui/cli,work,.venv
source.exclude_patterns = run.py
# charset_normalizer, which Kivy brings, is named so that no Android wheel of it is looked for.
requirements = python3,kivy,charset_normalizer,certifi,icepool,filetype,android,pyjnius,numpy,pillow,opencv==4.12.0,sqlite3,starlette,anyio,idna,typing_extensions,uvicorn,click,h11,segno,chardet,dacite,fonttools,ifaddr,cryptography
icon.filename = %(source.dir)s/ui/app/icon.png
orientation = portrait,landscape,portrait-reverse,landscape-reverse
fullscreen = 0
android.permissions = CAMERA,INTERNET,WAKE_LOCK
android.wakelock = True
# From Android 11, an app finds no voice unless its manifest asks for one.
android.extra_manifest_xml = bundle/android-queries.xml
android.minapi = 24
android.archs = arm64-v8a
# The 2026.05.09 release fails on Android wheels, and builds a cryptography that cannot be loaded.
p4a.branch = develop
p4a.commit = 0382d27de2f7315ed98e74884bafb30365decdee

[buildozer]
log_level = 1
