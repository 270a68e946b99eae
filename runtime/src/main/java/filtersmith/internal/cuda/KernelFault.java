package filtersmith.internal.cuda;

import filtersmith.KernelFaultException;

/** The faults that a kernel records, numbered from 1 as in java.cuh. */
final class KernelFault {
    private KernelFault() {}

    static KernelFaultException exception(String filter, int code) {
        String what = switch (code) {
            case 1 -> "read outside its window";
            case 2 -> "read a channel that its input lacks";
            case 3 -> "used an index outside an array";
            case 5 -> "read a pixel that its @Reads method left out of a tile";
            default -> "divided an integer by zero";
        };
        return new KernelFaultException(
                "The kernel of " + filter + " " + what + ". Run it on Device.cpu() to see the pixel and the Java line.",
                null);
    }
}
