"""A network as data, its files, and where to find one. `kaname.backends` runs it.

Reading route: layers and graph (what a network is); loading, native_file, checksum and katago_file
(its files); catalogue and download (its names). architectures, surgery and pruning make new
networks, and facts describes one.
"""
