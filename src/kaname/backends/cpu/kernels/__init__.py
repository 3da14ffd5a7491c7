"""The arithmetic, in Numba.

Memory is addressed in words of four bytes: an address is a byte address divided by four. Kernels
that take integers in place of arrays compile several times faster, and their loops hold nothing but
the arithmetic. A word is a float, or two int16, or four int8.

Reading route: processor, emitter and simd (vectors); matmul and narrow (products); step (what a
layer's kernel is given); one module for each kind of layer; interpreter (which runs them), and
exchange (positions in, evaluations out).
"""
