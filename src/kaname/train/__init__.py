"""Training networks. Start with recipe (the settings) and trainer (the loop).

Where batches come from:
    ingest, games       records, cached on disk, and positions drawn from them
    packed              the same in one small file, to take to another machine
    batches             what a batch holds, and batches of recorded moves
    origins, drills     where the positions for a stronger network to label begin
    wander, scouts      games played on from there
    teacher             batches that it has labelled
    labels, surprise    where its labels wait, and which are used again
    selfplay/           batches from the network's own games
    worker              a process that helps with either

What learns from them:
    networks            the network that a recipe describes
    reviving            waking the dead channels of one that is given
    losses, hints       what is minimised
    optimizers, muon    how
    learner             one step
    allocator           keeping its memory for the next
    processes           several processes taking that step together

What a run leaves: checkpoint, curves and accuracy, with stored for the JSON in its files.
A teacher can set its students an exam.
Built on the trainer: fine_tune and reinforce. The commands' flags become recipes in options.
"""
