/** Turns the samples of a comparison into tables, verdicts and a chart. */
@NullMarked
package io.github.jcudacompat.benchmarks.report;

import org.jspecify.annotations.NullMarked;
