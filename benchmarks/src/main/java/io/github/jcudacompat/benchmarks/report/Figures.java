package io.github.jcudacompat.benchmarks.report;

/**
 * What a trial found.
 *
 * @param nanos the time of one operation on one thread
 * @param cores how many were busy on average
 * @param garbage the bytes that one operation allocated
 */
public record Figures(double nanos, double cores, double garbage) {}
