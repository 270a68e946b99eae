package filtersmith.internal.cuda.driver;

import static filtersmith.internal.cuda.driver.Driver.check;

import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import jcuda.Pointer;
import jcuda.driver.CUDA_MEMCPY2D;
import jcuda.driver.CUevent;
import jcuda.driver.CUevent_flags;
import jcuda.driver.CUmemorytype;
import jcuda.driver.CUresult;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;
import org.jspecify.annotations.Nullable;

/**
 * Copies of rows on one stream. The heap may move while the GPU reads it, so heap buffers pass through two pinned ones,
 * of which the CPU works on one while the GPU works on the other.
 */
public final class Transfers {
    private static final int STAGE_BYTES = 2 << 20;
    private static final long LONGEST_STEP = Integer.MAX_VALUE;

    private final CUstream stream;
    private final List<Stage> stages = new ArrayList<>();
    private int turn;

    /** Rows in device memory, or in host memory if there is a host pointer. */
    public record Side(@Nullable Pointer host, long offset, long step) {
        public static Side onDevice(long address, long step) {
            return new Side(null, address, step);
        }

        Side from(int row, long column) {
            return new Side(host, offset + row * step + column, step);
        }
    }

    private record Stage(PinnedBuffer buffer, CUevent idle) {}

    /** A rectangle of bytes that fits a stage. */
    private record Piece(int row, int rows, int column, int bytes) {
        int startIn(ByteBuffer buffer, long step, int line) {
            return Math.toIntExact(buffer.position() + (row + line) * step + column);
        }
    }

    public Transfers(CUstream stream) {
        this.stream = stream;
    }

    public void upload(ByteBuffer source, long step, Side destination, long rowBytes, int rows) {
        if (source.isDirect()) {
            copyAndWait(source, direct(source, step), destination, rowBytes, rows);
            return;
        }
        for (Piece piece : pieces(rowBytes, rows)) {
            Stage stage = nextStage();
            check(() -> JCudaDriver.cuEventSynchronize(stage.idle()));
            for (int line = 0; line < piece.rows(); line++) {
                stage.buffer()
                        .bytes()
                        .put(line * piece.bytes(), source, piece.startIn(source, step, line), piece.bytes());
            }
            copy(staged(stage, piece), destination.from(piece.row(), piece.column()), piece.bytes(), piece.rows());
            check(() -> JCudaDriver.cuEventRecord(stage.idle(), stream));
        }
    }

    public void download(Side source, ByteBuffer destination, long step, long rowBytes, int rows) {
        if (destination.isDirect()) {
            copyAndWait(destination, source, direct(destination, step), rowBytes, rows);
            return;
        }
        List<Piece> pieces = pieces(rowBytes, rows);
        Stage next = pieces.isEmpty() ? null : fetch(source, pieces.get(0));
        for (int i = 0; next != null; i++) {
            Stage stage = next;
            Piece piece = pieces.get(i);
            next = i + 1 < pieces.size() ? fetch(source, pieces.get(i + 1)) : null;
            check(() -> JCudaDriver.cuEventSynchronize(stage.idle()));
            for (int line = 0; line < piece.rows(); line++) {
                destination.put(
                        piece.startIn(destination, step, line),
                        stage.buffer().bytes(),
                        line * piece.bytes(),
                        piece.bytes());
            }
        }
    }

    private Stage fetch(Side source, Piece piece) {
        Stage stage = nextStage();
        copy(source.from(piece.row(), piece.column()), staged(stage, piece), piece.bytes(), piece.rows());
        check(() -> JCudaDriver.cuEventRecord(stage.idle(), stream));
        return stage;
    }

    private void copyAndWait(ByteBuffer buffer, Side from, Side to, long rowBytes, int rows) {
        try {
            copy(from, to, rowBytes, rows);
            check(() -> JCudaDriver.cuStreamSynchronize(stream));
        } finally {
            Reference.reachabilityFence(buffer);
        }
    }

    public void copy(Side from, Side to, long rowBytes, int rows) {
        if (rows == 0 || rowBytes == 0) {
            return;
        }
        boolean withinDevice = from.host() == null && to.host() == null;
        if (rows == 1 && withinDevice) {
            check(() -> JCudaDriver.cuMemcpyDtoDAsync(
                    Driver.pointer(to.offset()), Driver.pointer(from.offset()), rowBytes, stream));
        } else if (rows > 1 && Math.max(from.step(), to.step()) > LONGEST_STEP) {
            copyEachRow(from, to, rowBytes, rows);
        } else {
            int result = Driver.resultOf(() -> JCudaDriver.cuMemcpy2DAsync(describe(from, to, rowBytes, rows), stream));
            // Within a device, the driver may refuse any step that it did not choose itself.
            if (withinDevice && result == CUresult.CUDA_ERROR_INVALID_VALUE) {
                copyEachRow(from, to, rowBytes, rows);
            } else {
                check(result);
            }
        }
    }

    private void copyEachRow(Side from, Side to, long rowBytes, int rows) {
        for (int row = 0; row < rows; row++) {
            copy(from.from(row, 0), to.from(row, 0), rowBytes, 1);
        }
    }

    private static CUDA_MEMCPY2D describe(Side from, Side to, long rowBytes, int rows) {
        CUDA_MEMCPY2D copy = new CUDA_MEMCPY2D();
        copy.WidthInBytes = rowBytes;
        copy.Height = rows;
        copy.srcPitch = rows == 1 ? rowBytes : from.step();
        copy.dstPitch = rows == 1 ? rowBytes : to.step();
        if (from.host() == null) {
            copy.srcMemoryType = CUmemorytype.CU_MEMORYTYPE_DEVICE;
            copy.srcDevice = Driver.pointer(from.offset());
        } else {
            copy.srcMemoryType = CUmemorytype.CU_MEMORYTYPE_HOST;
            copy.srcHost = from.host().withByteOffset(from.offset());
        }
        if (to.host() == null) {
            copy.dstMemoryType = CUmemorytype.CU_MEMORYTYPE_DEVICE;
            copy.dstDevice = Driver.pointer(to.offset());
        } else {
            copy.dstMemoryType = CUmemorytype.CU_MEMORYTYPE_HOST;
            copy.dstHost = to.host().withByteOffset(to.offset());
        }
        return copy;
    }

    private static Side direct(ByteBuffer buffer, long step) {
        return new Side(Pointer.to(buffer), buffer.position(), step);
    }

    private static Side staged(Stage stage, Piece piece) {
        return new Side(stage.buffer().pointer(), 0, piece.bytes());
    }

    private static List<Piece> pieces(long rowBytes, int rows) {
        List<Piece> pieces = new ArrayList<>();
        long rowsAtOnce = Math.max(1, STAGE_BYTES / Math.max(1, rowBytes));
        for (long row = 0; row < rows; row += rowsAtOnce) {
            for (long column = 0; column < rowBytes; column += STAGE_BYTES) {
                int bytes = (int) Math.min(STAGE_BYTES, rowBytes - column);
                pieces.add(new Piece((int) row, (int) Math.min(rowsAtOnce, rows - row), (int) column, bytes));
            }
        }
        return pieces;
    }

    private Stage nextStage() {
        if (turn == stages.size()) {
            CUevent idle = new CUevent();
            check(() -> JCudaDriver.cuEventCreate(idle, CUevent_flags.CU_EVENT_DISABLE_TIMING));
            stages.add(new Stage(PinnedBuffer.allocate(STAGE_BYTES), idle));
        }
        Stage stage = stages.get(turn);
        turn ^= 1;
        return stage;
    }

    /** The stream must be idle. */
    public void close() {
        for (Stage stage : stages) {
            stage.buffer().free();
            check(() -> JCudaDriver.cuEventDestroy(stage.idle()));
        }
    }
}
