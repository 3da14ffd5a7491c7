import pytest
import torch

from kaname.train.muon import Muon, orthogonalised


@pytest.mark.parametrize("shape", [(32, 288), (48, 16), (24, 24)])
def test_steps_agree_with_torch_to_the_precision_of_its_bfloat16(shape):
    torch.manual_seed(0)
    start = torch.randn(shape)
    ours, theirs = torch.nn.Parameter(start.clone()), torch.nn.Parameter(start.clone())
    optimizers = (
        Muon([ours], 0.1, 0.1, 0.9),
        torch.optim.Muon([theirs], 0.1, 0.1, 0.9, adjust_lr_fn="match_rms_adamw"),
    )
    for _ in range(4):
        ours.grad = torch.randn(shape)
        theirs.grad = ours.grad.clone()
        for optimizer in optimizers:
            optimizer.step()
    assert (ours - theirs).norm() < 0.03 * (theirs - start).norm()


@pytest.mark.parametrize("rank", [0, 1, 5, 96])
def test_a_gradient_of_low_rank_is_not_blown_up(rank):
    torch.manual_seed(rank)
    values = torch.linalg.svdvals(orthogonalised(torch.randn(96, rank) @ torch.randn(rank, 864)))
    assert (values < 1.25).all()
    assert (values[: rank // 2 + bool(rank)] > 0.65).all()
    assert (values[rank:] < 0.01).all()
