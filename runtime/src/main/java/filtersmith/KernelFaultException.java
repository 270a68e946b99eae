package filtersmith;

import org.jspecify.annotations.Nullable;

/**
 * A kernel read outside its window or an array, or divided an integer by zero. The destination is then partly written,
 * and the device stays usable.
 */
public final class KernelFaultException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Creates an exception whose cause, where there is one, is what the kernel method threw. */
    public KernelFaultException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
