<template>
  <h1>Register</h1>
</template>
