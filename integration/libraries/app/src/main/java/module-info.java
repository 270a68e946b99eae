module app {
    requires filtersmith.runtime;
    requires tones;
}
