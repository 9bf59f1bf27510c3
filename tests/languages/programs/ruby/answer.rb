require "prime"
require "set"
require_relative "depth"

task, n = gets.split
n = n.to_i
case task
when "deep" then puts depth(n)
when "power" then puts 2**n
when "garbage" then puts (1..n).sum { ("a" * (1 << 20)).size >> 20 }
when "crash" then puts [].fetch(n)
when "memory" then puts Array.new(n) { "a" * (1 << 20) }.size
else puts "안녕"
end
