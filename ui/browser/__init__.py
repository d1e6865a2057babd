"""The front end that needs no computer: the page, with the Controller in a Web Worker under Pyodide.

`page` has its scripts, and `stand_ins` has modules in place of those that have no build for browsers.
Python reaches the scripts through the module `browser_js`, which page/python.js registers.
"""
