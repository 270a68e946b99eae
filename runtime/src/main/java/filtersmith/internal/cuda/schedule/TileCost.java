package filtersmith.internal.cuda.schedule;

import filtersmith.spi.LockstepTraits.Amount;
import filtersmith.spi.NumberKind;
import filtersmith.spi.Reduction.Operation;

/** Estimates of what tiles cost, in instructions. */
final class TileCost {
    private static final int STORE = 3;
    /** Floats pass from one stage to the next as they are; integers are rounded, packed and unpacked. */
    private static final int STAGED_INTEGER = 2;
    /** Moving packed samples into place, for each of them. */
    private static final double PACKED = 0.5;
    /** Rounding a float is one slow instruction, which a halo repeats. */
    private static final int ROUNDING = 2;
    /** A floating mean of computed cells chooses between two sums, since the plain one may overflow. */
    private static final int STAGED_MEAN = 9;

    /** Under other shapes than a rectangle it branches for that, and keeps the cells in registers. */
    private static final int STAGED_SHAPED_MEAN = 48;
    /** Accesses of under 16 bytes fall short of the memory's speed by about this. */
    private static final double NARROW = 1.15;

    /** Long stretches of arithmetic keep about five in six issue slots busy. */
    private static final double STALLS = 1.2;

    private static final int ROOMY_WORDS = 128;

    /** A tile's samples wait for each other's loops, and their arrays lie in global memory. */
    private static final int LOOP_PENALTY = 3;
    /** The compiler finds what the channels share in short code, but longer code has branches that stop it. */
    private static final int MOST_MERGED = 50;

    /** Finding a sample of the frame, and then each of its cells through the border. */
    private static final int FRAME_SAMPLE = 100;

    /** However little its blocks compute, they keep tiles from running while they wait. */
    private static final int FRAME_START = 3;

    private static final int FRAME_CELL = 6;
    private static final double USUAL_WIDTH = 3840;
    private static final double USUAL_HEIGHT = Cost.USUAL_PIXELS / USUAL_WIDTH;
    private static final int USUAL_MULTIPROCESSORS = 132;

    private static final int SHUFFLE = 2;
    /** Finding a row, and telling whether it is to be stored. */
    private static final int WALKED_ROW = 6;

    /** All warps of a walk wait for their first rows at once, and store nothing for a while. */
    private static final int WALK_START = 14;

    private TileCost() {}

    /** Returns the operations that one thread unrolls to. */
    static long operations(Task task, TileShape shape) {
        return (long) ofStages(task, shape, true, false);
    }

    /** Returns the instructions that one thread runs for its stages. */
    static double instructions(Task task, TileShape shape) {
        return ofStages(task, shape, true, true);
    }

    /** Returns the time for one pixel. */
    static double time(Task task, TileShape shape) {
        double instructions =
                (ofStages(task, shape, true, true) + (double) shape.loadedWords(task)) / pixels(task, shape);
        // Few threads fit beside each other if each holds many words from stage to stage.
        instructions *= task.stages().size() > 1 && shape.heldWords(task) > ROOMY_WORDS ? STALLS : 1;
        double slowing = loops(task) ? LOOP_PENALTY : 1;
        return overlapped(ofMemory(task, shape), instructions) * slowing + ofFrame(task, shape);
    }

    /** Returns the same for a walk. */
    static double time(Task task, WalkShape shape) {
        TileShape tile = shape.tile();
        double lanes = (double) TileSchedule.WARP / shape.innerLanes();
        double warps = USUAL_MULTIPROCESSORS * shape.blocksForEach() * WalkSchedule.WARPS;
        double stripRows = Cost.USUAL_PIXELS * tile.rows() / (warps * shape.innerLanes() * pixels(task, tile));
        // Half of the stages sit out the average early row.
        double rows = 1 + (shape.earlyRows() + 2) / 2.0 / stripRows;
        // The moves and shifts of packed samples all go through one pipe, which has half the speed.
        boolean packs = WalkShape.sourcesOf(task).stream()
                .anyMatch(source -> WalkShape.keptRows(task, source) > 0
                        && task.formatOf(source).type().isInteger());
        double instructions = ofTurn(task, shape) / pixels(task, tile) * lanes * rows * (packs ? STALLS : 1);
        return overlapped(ofMemory(task, tile), instructions) + WALK_START + ofFrame(task, tile);
    }

    /** Returns the instructions of a lane for one turn of its walk. */
    static double ofTurn(Task task, WalkShape shape) {
        TileShape tile = shape.tile();
        double instructions = ofStages(task, tile, false, true)
                + WALKED_ROW * tile.rows() * task.outputs().size();
        for (Task.Source source : WalkShape.sourcesOf(task)) {
            int halo = WalkShape.haloWords(task, source);
            instructions += tile.rows() * (source.stored() ? WALKED_ROW + halo : SHUFFLE * halo);
            // Rows that outlast a turn are moved, unless new ones can take the registers of those that are done.
            int kept = WalkShape.keptRows(task, source);
            instructions += WalkShape.rowWords(task, tile, source) * Math.max(kept / 2.0, kept + 1.0 - tile.rows());
        }
        return instructions;
    }

    /** The longer of the two sets the pace, but where they are close, each delays the other. */
    static double overlapped(double memory, double instructions) {
        double arithmetic = STALLS * instructions;
        return Math.sqrt(Math.hypot(memory * memory, arithmetic * arithmetic));
    }

    static boolean loops(Task task) {
        return task.hasOpenLoop()
                || task.stages().stream()
                        .anyMatch(stage ->
                                stage.traits().lockstep().scratchBytes().forChannels(1) > 0);
    }

    private static double pixels(Task task, TileShape shape) {
        return (double) shape.samples() * shape.rows() / task.output().channels();
    }

    private static double ofMemory(Task task, TileShape shape) {
        return Cost.ofMemory(task) * (shape.rowBytes(task, task.output()) % 16 == 0 ? 1 : NARROW);
    }

    /**
     * @param halos whether a stage also computes the samples around the tile that later windows read
     * @param timed whether to count time, and not code
     */
    private static double ofStages(Task task, TileShape shape, boolean halos, boolean timed) {
        double operations = 0;
        for (int number = 0; number < task.stages().size(); number++) {
            StageKind stage = task.stages().get(number);
            Reach later = halos ? task.reachAfter(number) : Reach.NONE;
            int samples = shape.samplesOf(task, stage.output())
                    + (later.width() - 1) * stage.output().channels();
            int rows = shape.rows() + later.height() - 1;
            double cost = timed ? stage.work() * unshared(stage) + unpacking(stage, samples, rows) : stage.bodyCost();
            cost += task.outputs().contains(number) ? STORE : 0;
            if (!task.readersOf(number).isEmpty() && stage.output().type().isInteger()) {
                NumberKind result = stage.kernel().result();
                boolean rounds = timed && (result == NumberKind.FLOAT || result == NumberKind.DOUBLE);
                cost += STAGED_INTEGER + (rounds ? ROUNDING : 0);
            }
            for (ReductionKind reduction : stage.reductions()) {
                DotProducts dots = DotProducts.of(reduction);
                cost += dots == null ? reduction.plainCost(samples) : dots.cost();
                boolean held = !halos
                        || !task.sourceOf(task.firstInputOf(number)
                                        + reduction.source().input())
                                .stored();
                boolean mayOverflow = reduction.source().operation() == Operation.MEAN
                        && !reduction.input().format().type().isInteger();
                cost += held && mayOverflow ? ofStagedMean(reduction.input()) : 0;
            }
            operations += cost * samples * rows;
        }
        return operations;
    }

    private static int ofStagedMean(InputKind input) {
        return input.full()
                ? STAGED_MEAN + input.reach().width() + input.reach().height()
                : STAGED_SHAPED_MEAN;
    }

    /** An integer is taken out of its word, and perhaps converted, unless dot products or pairs take it as it is. */
    private static double unpacking(StageKind stage, int samples, int rows) {
        double instructions = 0;
        for (int i = 0; i < stage.inputs().size(); i++) {
            InputKind input = stage.inputs().get(i);
            double each = stage.traits().reads() == 0 ? 0 : input.seen() == Scalar.INT ? 1 : 2;
            for (ReductionKind reduction : stage.reductions()) {
                if (reduction.source().input() == i) {
                    boolean packed =
                            DotProducts.of(reduction) != null || reduction.tileAccumulator() != reduction.accumulator();
                    each = Math.max(each, packed ? PACKED : reduction.range() != null ? 1 : 2);
                }
            }
            Reach reach = input.reach();
            double cells = (1 + (reach.width() - 1.0) * input.format().channels() / samples)
                    * (1 + (reach.height() - 1.0) / rows);
            instructions += input.format().type().isInteger() ? each * cells : 0;
        }
        return instructions;
    }

    private static double unshared(StageKind stage) {
        Amount code = stage.traits().lockstep().unrolled();
        boolean merges = (stage.calls() == 1 ? code.forChannels(1) : code.shared()) <= MOST_MERGED;
        return merges ? SampleCost.unshared(stage) : 1;
    }

    /** Returns what windows of windows add to each pixel through the frame, which they widen. */
    private static double ofFrame(Task task, TileShape shape) {
        Reach staged = task.stagedReach();
        boolean hasOneWindow =
                task.stages().stream().filter(StageKind::hasNeighbours).count() <= 1;
        if (staged.equals(Reach.NONE) || (task.isLine() && hasOneWindow)) {
            return 0;
        }
        Reach reach = task.stored().stream().map(task::reachOf).reduce(staged, Reach::union);
        double tile = pixels(task, shape) / shape.rows();
        double columns = tile * (Math.ceil(reach.left() / tile) + Math.ceil(reach.right() / tile));
        double share =
                (columns + staged.width() - 1) / USUAL_WIDTH + (reach.height() + staged.height() - 2) / USUAL_HEIGHT;
        double instructions = 0;
        for (StageKind stage : task.stages()) {
            int cells = stage.inputs().stream()
                    .mapToInt(input -> input.reach().cells())
                    .sum();
            instructions += (FRAME_SAMPLE + FRAME_CELL * cells + stage.bodyCost())
                    * stage.output().channels();
        }
        return FRAME_START + share * instructions;
    }
}
