"""Running a network on the CPU. This package plans the work, and `kernels` does it.

Reading route: backend (the API), fusion (layers into steps), float_steps and integer_steps (what
each step needs), packing (its weights), program (all the weights), workspace (a thread's memory).
"""
