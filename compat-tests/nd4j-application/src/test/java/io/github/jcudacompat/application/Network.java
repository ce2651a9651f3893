package io.github.jcudacompat.application;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.deeplearning4j.nn.api.OptimizationAlgorithm;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.conf.layers.OutputLayer;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.deeplearning4j.nn.weights.WeightInit;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.dataset.DataSet;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.lossfunctions.LossFunctions.LossFunction;

/** A network of DL4J learns the exclusive or, which needs its hidden layer. */
final class Network {
    private Network() {}

    static Outcome learn() {
        INDArray inputs = Nd4j.create(new double[][] {{0, 0}, {0, 1}, {1, 0}, {1, 1}});
        INDArray labels = Nd4j.create(new double[][] {{1, 0}, {0, 1}, {0, 1}, {1, 0}});
        MultiLayerNetwork network = new MultiLayerNetwork(new NeuralNetConfiguration.Builder()
                .seed(1)
                .iterations(400)
                .learningRate(0.5)
                .optimizationAlgo(OptimizationAlgorithm.STOCHASTIC_GRADIENT_DESCENT)
                .weightInit(WeightInit.XAVIER)
                .list(2)
                .layer(
                        0,
                        new DenseLayer.Builder()
                                .nIn(2)
                                .nOut(16)
                                .activation("tanh")
                                .build())
                .layer(
                        1,
                        new OutputLayer.Builder(LossFunction.MCXENT)
                                .nIn(16)
                                .nOut(2)
                                .activation("softmax")
                                .build())
                .pretrain(false)
                .backprop(true)
                .build());
        network.init();
        network.fit(new DataSet(inputs, labels));
        INDArray output = network.output(inputs);
        System.out.println("The network gives " + Arrays.deepToString(Matrices.valuesOf(output)));
        // Each class must have nine tenths of the probability.
        double[] sure = IntStream.range(0, 8)
                .mapToDouble(i -> output.getDouble(i / 2, i % 2) > 0.9 ? 1 : 0)
                .toArray();
        return new Outcome(Matrices.flat(Matrices.valuesOf(labels)), sure);
    }
}
