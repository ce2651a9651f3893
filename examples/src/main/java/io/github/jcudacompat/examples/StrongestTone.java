package io.github.jcudacompat.examples;

import static jcuda.jcufft.JCufft.cufftDestroy;
import static jcuda.jcufft.JCufft.cufftExecR2C;
import static jcuda.jcufft.JCufft.cufftPlan1d;
import static jcuda.jcufft.cufftType.CUFFT_R2C;

import java.util.Comparator;
import java.util.stream.IntStream;
import jcuda.jcufft.JCufft;
import jcuda.jcufft.cufftHandle;

/** Finds the loudest frequency in one second of sound. */
public final class StrongestTone {
    private static final int SAMPLES = 44_100;

    private StrongestTone() {}

    public static void main(String[] args) {
        JCufft.setExceptionsEnabled(true);
        float[] sound = new float[SAMPLES];
        for (int i = 0; i < SAMPLES; i++) {
            double angle = 2 * Math.PI * i / SAMPLES;
            sound[i] = (float) (Math.sin(440 * angle) + 0.5 * Math.sin(660 * angle));
        }
        float[] spectrum = new float[2 * (SAMPLES / 2 + 1)];
        cufftHandle plan = new cufftHandle();

        cufftPlan1d(plan, SAMPLES, CUFFT_R2C, 1);
        cufftExecR2C(plan, sound, spectrum);
        cufftDestroy(plan);

        int loudest = IntStream.rangeClosed(0, SAMPLES / 2)
                .boxed()
                .max(Comparator.comparingDouble(hertz -> Math.hypot(spectrum[2 * hertz], spectrum[2 * hertz + 1])))
                .orElseThrow();
        System.out.println(loudest + " Hz");
    }
}
