package tones;

import filtersmith.KernelLibrary;

@KernelLibrary
public final class Tones {
    private Tones() {}

    public static int brighter(int sample) {
        return sample + 10;
    }
}
