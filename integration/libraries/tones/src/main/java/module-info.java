module tones {
    requires filtersmith.runtime;

    exports tones;
}
