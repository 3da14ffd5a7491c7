"""Running a network on the CPU.

Reading route: simd (vectors), matmul and winograd (the arithmetic), step (a fused layer), interpreter (which
runs steps), program and session (which plan them), evaluator (the API).
"""
