package filtersmith;

import org.jspecify.annotations.Nullable;

/** A device is missing, is out of memory, or failed. The message names the cause and the way out. */
public final class DeviceException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Creates an exception with no cause. */
    public DeviceException(String message) {
        super(message);
    }

    /** Creates an exception with a cause. */
    public DeviceException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
