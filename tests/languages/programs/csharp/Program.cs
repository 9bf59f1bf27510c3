using System.Numerics;

var words = Console.ReadLine()!.Split();
int n = int.Parse(words[1]);
byte[] Filled(int size)
{
    var bytes = new byte[size];
    Array.Fill(bytes, (byte)1);
    return bytes;
}
Console.WriteLine(words[0] switch
{
    "deep" => Depth.Of(n),
    "power" => BigInteger.Pow(2, n),
    "garbage" => Enumerable.Range(0, n).Sum(_ => Filled(4 << 20)[0]),
    "crash" => Filled(1)[n],
    "memory" => Enumerable.Range(0, n).Select(_ => Filled(1 << 20)).ToList().Count,
    _ => (object)"안녕",
});
